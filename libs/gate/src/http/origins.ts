import type { IncomingMessage } from 'node:http';
import { isListed } from '../outbound/addresses';
import type { Settings } from '../settings';

const LOOPBACK_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

export function isLoopback(url: string): boolean {
  if (LOOPBACK_ORIGIN.test(url)) return true;
  const parsed = URL.parse(url);
  return parsed !== null && LOOPBACK_ORIGIN.test(`${parsed.protocol}//${parsed.host}`);
}

/** Whether a URL points at this server. On loopback it goes by several names, and through local tunnels. */
export function isOwnOrigin(url: string, publicUrl: string): boolean {
  return URL.parse(url)?.origin === publicUrl || (isLoopback(publicUrl) && isLoopback(url));
}

/** This server's origin as the request named it, or nothing if it named another host. */
export function originAsAsked(
  { headers, socket }: IncomingMessage,
  { publicUrl, proxies }: Pick<Settings, 'publicUrl' | 'proxies'>,
): string | undefined {
  const forwarded = headers['x-forwarded-host'];
  const believed = typeof forwarded === 'string' && isListed(socket.remoteAddress ?? '', undefined, proxies);
  const named = `${publicUrl.slice(0, publicUrl.indexOf('/'))}//${(believed ? forwarded.split(',')[0] : headers.host) ?? ''}`;
  if (named === publicUrl) return publicUrl;
  const origin = URL.parse(named)?.origin;
  return origin === publicUrl || (origin && isLoopback(origin) && isLoopback(publicUrl)) ? origin : undefined;
}
