import { setTimeout } from 'node:timers/promises';
import { callTwitchApiRaw, type TwitchApiCallOptions } from '@twurple/api-call';
import { PlatformFault } from '../fault';
import type { Tokens } from './tokens';

const ANSWER_SECONDS = 10;
const LONGEST_WAIT_SECONDS = 3;

export interface Answer<Item> {
  readonly data: Item[];
  readonly pagination?: { readonly cursor?: string };
}

/**
 * Helix, through twurple's single call. Its `ApiClient` would send a write again after a 5xx or a broken connection,
 * and hold one back for as long as a rate limit lasts. Here a request is repeated only when Twitch said that it was not run.
 */
export class Helix {
  /** When Twitch's bucket has room again, in milliseconds. */
  private emptyUntil = 0;

  constructor(private readonly tokens: Tokens) {}

  async call<Item>(request: TwitchApiCallOptions): Promise<Answer<Item>> {
    const signal = AbortSignal.timeout(ANSWER_SECONDS * 1000);
    let token = (await this.tokens.getAccessTokenForUser()).accessToken;
    let { status, body } = await this.send(request, token, signal);
    if (status === 401) {
      token = await this.tokens.replace(token);
      ({ status, body } = await this.send(request, token, signal));
    }
    if (status === 409 || (status === 429 && this.emptyUntil > Date.now()))
      ({ status, body } = await this.send(request, token, signal));
    if (status < 300) return { data: [], ...body };
    throw faultOf(status, typeof body.message === 'string' ? body.message.slice(0, 200) : '', request);
  }

  private async send(
    request: TwitchApiCallOptions,
    token: string,
    signal: AbortSignal,
  ): Promise<{ status: number; body: { message?: unknown } }> {
    const wait = this.emptyUntil - Date.now();
    if (wait > LONGEST_WAIT_SECONDS * 1000)
      throw new PlatformFault('rate_limited', 'Twitch’s rate limit is used up.', Math.ceil(wait / 1000));
    if (wait > 0) await setTimeout(wait);

    // twurple's type leaves the signal out, though it passes all options on to fetch.
    const response = await callTwitchApiRaw(request, this.tokens.clientId, token, undefined, {
      signal,
    } as object).catch((error: unknown) => {
      const { syscall } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
      const unsent =
        syscall === 'connect' ||
        syscall === 'getaddrinfo' ||
        (error as Error).cause instanceof AggregateError;
      throw unsent
        ? new PlatformFault('unreachable', 'Twitch could not be reached.')
        : new PlatformFault(kindOfSilence(request), 'Twitch did not answer.');
    });
    const { status, headers } = response;
    if (headers.get('ratelimit-remaining') === '0')
      this.emptyUntil = Number(headers.get('ratelimit-reset')) * 1000;
    return { status, body: (await response.json().catch(() => null)) ?? {} };
  }
}

function kindOfSilence({ method = 'GET' }: TwitchApiCallOptions): 'unreachable' | 'unknown' {
  return method === 'GET' ? 'unreachable' : 'unknown';
}

function faultOf(status: number, message: string, request: TwitchApiCallOptions): PlatformFault {
  if (status >= 500) return new PlatformFault(kindOfSilence(request), `Twitch answered HTTP ${status}.`);
  if (status === 429) return new PlatformFault('rate_limited', 'Twitch’s rate limit is used up.', 30);
  return new PlatformFault(
    status === 404 ? 'not_found' : 'refused',
    `Twitch refused (HTTP ${status}): ${message}`,
  );
}
