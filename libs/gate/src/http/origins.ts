import type { Request } from 'express';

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
export function originAsAsked(request: Request, publicUrl: string): string | undefined {
  const asked = URL.parse(`${new URL(publicUrl).protocol}//${request.host}`)?.origin;
  return asked !== undefined && isOwnOrigin(asked, publicUrl) ? asked : undefined;
}
