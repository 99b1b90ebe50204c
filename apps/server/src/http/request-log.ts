import { randomUUID } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { Logger } from '@nestjs/common';
import { isListed, REQUEST_ID, type AllowedHost } from '@stagedoor/gate';

/** Only the paths that are known to hold no secret are logged whole. An overlay's does, and so do many queries. */
const LOGGED_PART = /^\/(?:api|mcp|dashboard|\.well-known)\b[^?]{0,100}|^\/[^/?]{0,30}/;

interface Manner {
  readonly proxies: readonly AllowedHost[];
  readonly logsAll: boolean;
}

/** Gives each request an id, or takes a trusted proxy's, and logs those that fail on our side. */
export function withRequestLog(handle: RequestListener, { proxies, logsAll }: Manner): RequestListener {
  const logger = new Logger('Http');
  return (request, response) => {
    const { headers, socket, method, url = '' } = request;
    const given = headers['x-request-id'];
    const believed =
      typeof given === 'string' &&
      /^[\w-]{8,64}$/.test(given) &&
      isListed(socket.remoteAddress ?? '', undefined, proxies);
    const requestId = believed ? given : randomUUID();
    const start = performance.now();

    response.setHeader(REQUEST_ID, requestId).once('close', () => {
      const status = response.headersSent ? response.statusCode : undefined;
      // A 503 has logged its cause, or is one of many in an overload.
      const level = status !== undefined && status >= 500 && status !== 503 ? 'warn' : 'log';
      if (level === 'log' && !logsAll) return;
      const milliseconds = Math.round(performance.now() - start);
      logger[level]('request', { requestId, method, path: LOGGED_PART.exec(url)?.[0], status, milliseconds });
    });
    handle(request, response);
  };
}
