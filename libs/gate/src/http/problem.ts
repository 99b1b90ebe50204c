import { STATUS_CODES } from 'node:http';
import { Logger } from '@nestjs/common';
import { describeError } from '@stagedoor/journal';
import { Refusal, REFUSAL_STATUS } from '@stagedoor/kernel';
import type { Response } from 'express';
import { requestIdOf } from './request-id';

const logger = new Logger('Gate');

/** What a caller may be told of an error. One that we did not expect goes to the log instead. */
export function asRefusal(error: unknown, requestId: string): Refusal {
  if (error instanceof Refusal) return error;
  logger.error(describeError(error), { requestId });
  return new Refusal(
    'unavailable',
    `Stagedoor could not complete the request; its database may be away. The server’s log has the cause, under ${requestId}.`,
    { retryAfterSeconds: 5 },
  );
}

/** Answers with an RFC 9457 problem. */
export function sendProblem(response: Response, error: unknown): void {
  const { code, message, remedy } = asRefusal(error, requestIdOf(response));
  const status = REFUSAL_STATUS[code];
  if (remedy.retryAfterSeconds !== undefined) response.set('Retry-After', String(remedy.retryAfterSeconds));
  response
    .status(status)
    .type('application/problem+json')
    .json({ type: 'about:blank', title: STATUS_CODES[status], status, code, detail: message, ...remedy });
}
