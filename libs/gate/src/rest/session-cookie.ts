import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import type { Browser } from '../calls/caller';

export function sessionCookie(publicUrl: string): { name: string; options: CookieOptions } {
  const { protocol, port } = new URL(publicUrl);
  const common = { httpOnly: true, sameSite: 'lax' } as const;
  // Cookies ignore ports. On loopback, the path keeps ours from an assistant's callback on the same host,
  // and the name keeps two servers apart.
  return protocol === 'https:'
    ? { name: '__Host-stagedoor', options: { ...common, secure: true, path: '/' } }
    : { name: `stagedoor-${port || '80'}`, options: { ...common, path: '/api' } };
}

export function browserOf(request: Request, response: Response, publicUrl: string): Browser {
  const { name, options } = sessionCookie(publicUrl);
  return {
    address: request.ip ?? 'unknown',
    userAgent: request.headers['user-agent'] ?? '',
    session: parse(request.headers.cookie ?? '')[name],
    keepSession(session) {
      if (session) response.cookie(name, session.token, { ...options, expires: session.expiresAt });
      else response.clearCookie(name, options);
    },
  };
}
