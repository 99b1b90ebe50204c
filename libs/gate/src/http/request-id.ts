import type { ServerResponse } from 'node:http';

export const REQUEST_ID = 'X-Request-Id';

/** What ties an answer to its lines in the log. It is handed along, as an async store would tax every call. */
export function requestIdOf(response: ServerResponse): string {
  return String(response.getHeader(REQUEST_ID));
}
