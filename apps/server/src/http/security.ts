import { isLoopback, originAsAsked, type Settings } from '@stagedoor/gate';
import type { RequestHandler } from 'express';
import helmet from 'helmet';

/**
 * Scripts run from our own files, or inline by their hash. There is no `form-action`, as browsers apply it to
 * the redirects that follow a consent.
 */
export function contentPolicy(scriptHashes: readonly string[] = []): string {
  return [
    `default-src 'self'`,
    ['script-src', `'self'`, ...scriptHashes.map((hash) => `'sha256-${hash}'`)].join(' '),
    `style-src 'self' 'unsafe-inline'`,
    `img-src 'self' data:`,
    `media-src 'self' data:`,
    `object-src 'none'`,
    `base-uri 'none'`,
    `frame-ancestors 'none'`,
  ].join('; ');
}

export function securityHeaders(publicUrl: string): RequestHandler[] {
  const policy = contentPolicy();
  return [
    helmet({
      contentSecurityPolicy: false,
      xFrameOptions: { action: 'deny' },
      // Apps open the consent page in a pop-up, and their callback page talks to its opener.
      crossOriginOpenerPolicy: false,
      // The set-up link and consent requests must not leak, yet our own POSTs must carry their Origin.
      referrerPolicy: { policy: 'same-origin' },
      strictTransportSecurity: publicUrl.startsWith('https:') && { includeSubDomains: false },
    }),
    (_request, response, next): void => {
      response.set('Content-Security-Policy', policy);
      next();
    },
  ];
}

/** Cookies and the Origin check know one name, so a browser that comes to 127.0.0.1 is sent to localhost. */
export function oneNameForBrowsers(settings: Settings): RequestHandler {
  const { publicUrl } = settings;
  const { hostname } = new URL(publicUrl);
  return (request, response, next) => {
    const asked = isLoopback(publicUrl) ? originAsAsked(request, settings) : undefined;
    const navigating = request.method === 'GET' && request.headers.accept?.includes('text/html');
    if (navigating && asked !== undefined && new URL(asked).hostname !== hostname) {
      response.redirect(303, publicUrl + request.originalUrl);
    } else next();
  };
}
