import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { Refusal } from '@stagedoor/kernel';
import bodyParser from 'body-parser';

const DEPTH = 64;
const VALUES = 100_000;

interface BodyLimit {
  readonly bytes: number;
  readonly words: string;
  readonly read: (request: IncomingMessage, response: ServerResponse) => Promise<unknown>;
}

function limitOf(bytes: number, words: string): BodyLimit {
  return { bytes, words, read: promisify(bodyParser.text({ type: () => true, limit: bytes })) };
}

export const LARGE_BODY = limitOf(10 * 2 ** 20, '10 MB');
/** For those who have not signed in. It is also all that the OAuth library takes. */
export const SMALL_BODY = limitOf(56 * 1024, '56 KB');

export function tooLarge({ words }: BodyLimit): Refusal {
  return new Refusal('too_large', `The body is over the limit of ${words}.`);
}

/** The request's JSON, within the limits on size and shape. No body reads as `undefined`. */
export async function readJson(
  request: IncomingMessage,
  response: ServerResponse,
  limit = LARGE_BODY,
): Promise<unknown> {
  const text = await readText(request, response, 'application/json', limit);
  if (text === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The rest of V8's message quotes the body.
    const position = /at position \d+/.exec(String(error))?.[0];
    throw new Refusal('invalid_input', `The body is not valid JSON${position ? ` ${position}` : ''}.`);
  }
  checkShape(value);
  return value;
}

export async function readForm(request: IncomingMessage, response: ServerResponse): Promise<URLSearchParams> {
  return new URLSearchParams(
    await readText(request, response, 'application/x-www-form-urlencoded', SMALL_BODY),
  );
}

async function readText(
  request: IncomingMessage,
  response: ServerResponse,
  type: string,
  limit: BodyLimit,
): Promise<string> {
  try {
    await limit.read(request, response);
  } catch (error) {
    throw (error as { status?: number }).status === 413
      ? tooLarge(limit)
      : new Refusal('invalid_input', `The body could not be read: ${(error as Error).message}.`);
  }
  const text = (request as { body?: string }).body ?? '';
  if (text !== '' && request.headers['content-type']?.split(';')[0]?.trim().toLowerCase() !== type)
    throw new Refusal('invalid_input', `The Content-Type must be ${type}.`);
  return text;
}

/** Whatever walks the value later does so by recursion, and spends time on each part. */
function checkShape(root: unknown): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (depth > DEPTH)
      throw new Refusal('too_large', `The JSON is nested deeper than the limit of ${DEPTH}.`);
    if (++values > VALUES)
      throw new Refusal('too_large', `The JSON has more than the limit of ${VALUES} values.`);
    if (typeof value !== 'object' || value === null) return;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) visit(inner, depth + 1);
  };
  visit(root, 0);
}
