import type { IncomingMessage } from 'node:http';
import { isListed } from '../outbound/addresses';
import type { Settings } from '../settings';

const LOOPBACK_HOSTS = new Set(['localhost', '127.0.0.1', '[::1]']);

export function isLoopback(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed !== null && /^https?:$/.test(parsed.protocol) && LOOPBACK_HOSTS.has(parsed.hostname);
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
  return isOwnOrigin(named, publicUrl) ? new URL(named).origin : undefined;
}
