import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import type { Readable } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { Injectable } from '@nestjs/common';
import { SECOND } from '@stagedoor/kernel';
import axios, { AxiosError, type AxiosInstance } from 'axios';
import { Settings } from '../settings';
import { OutboundError } from './outbound-error';
import { socketGuard, type SocketGuard } from './socket-guard';

const MEGABYTE = 1024 * 1024;
const UNGUARDED = { httpAgent: null, httpsAgent: null };
const UNREAD = { responseType: 'stream', decompress: false, maxContentLength: -1 } as const;

interface OutboundRequest {
  readonly url: string;
  readonly method: string;
  readonly headers?: Record<string, string>;
  readonly body?: string;
  readonly seconds?: number;
  /** How many to follow. One that would drop the request's body is never followed, and is the answer. */
  readonly redirects?: number;
  /** Whether only the status matters, so that no fault in the rest of the answer can. */
  readonly statusOnly?: boolean;
  /** An origin that an admin entered, which may be private. */
  readonly trusted?: string;
}

interface OutboundResponse {
  readonly status: number;
  readonly headers: Record<string, unknown>;
  readonly text: string;
}

/** The way out for a request with a short answer. */
@Injectable()
export class Outbound {
  private readonly client: AxiosInstance;
  private readonly guard: SocketGuard;

  constructor({ allowHosts, version }: Settings) {
    this.guard = socketGuard(allowHosts);
    this.client = axios.create({
      httpAgent: new HttpAgent({ lookup: this.guard.lookup }),
      httpsAgent: new HttpsAgent({ lookup: this.guard.lookup }),
      // A proxy from the environment would be the only address that the agents see.
      proxy: false,
      headers: { 'User-Agent': `Stagedoor/${version}` },
      maxContentLength: MEGABYTE,
      maxRedirects: 0,
      responseType: 'text',
      transformRequest: [],
      validateStatus: null,
    });
  }

  async send({ seconds = 10, redirects = 5, ...request }: OutboundRequest): Promise<OutboundResponse> {
    const signal = AbortSignal.timeout(seconds * SECOND);
    const followed = request.body === undefined ? [301, 302, 303, 307, 308] : [307, 308];
    let url = new URL(request.url);
    for (let hops = 0; ; hops++) {
      const response = await this.exchange(url, request, signal).catch((error: unknown) => {
        throw error instanceof AxiosError ? explain(error, url.host, seconds) : error;
      });
      const { location } = response.headers;
      const next =
        typeof location === 'string' && followed.includes(response.status) && URL.parse(location, url.href);
      if (!next || redirects === 0) return response;
      if (hops === redirects) throw new OutboundError(`${url.host} redirects too many times.`, false);
      url = next;
    }
  }

  private async exchange(
    url: URL,
    { method, headers, body, trusted, statusOnly }: OutboundRequest,
    signal: AbortSignal,
  ): Promise<OutboundResponse> {
    if (!/^https?:$/.test(url.protocol))
      throw new OutboundError('Only http and https addresses are reached.', false);
    const isTrusted = url.origin === trusted;
    const refusal = isTrusted ? undefined : this.guard.check(urlToHttpOptions(url).hostname ?? '');
    if (refusal) throw refusal;
    const { status, data, ...response } = await this.client.request<string | Readable>({
      url: url.href,
      method,
      headers,
      data: body,
      signal,
      ...(isTrusted && UNGUARDED),
      ...(statusOnly && UNREAD),
    });
    if (typeof data !== 'string') data.destroy();
    return { status, headers: response.headers, text: typeof data === 'string' ? data : '' };
  }
}

function explain(
  { code = 'no reason given', cause, message }: AxiosError,
  host: string,
  seconds: number,
): Error {
  if (cause instanceof OutboundError) return cause;
  if (code === AxiosError.ERR_CANCELED) {
    return new OutboundError(`${host} did not answer within the limit of ${seconds} s.`, true);
  }
  if (message.startsWith('maxContentLength')) {
    return new OutboundError(`The answer from ${host} is over the limit of 1 MB.`, true);
  }

  const brokeOff =
    ['ECONNRESET', 'EPIPE', AxiosError.ERR_BAD_RESPONSE].includes(code) || code.startsWith('HPE_');
  return new OutboundError(
    brokeOff ? `The connection to ${host} broke off (${code}).` : `${host} could not be reached (${code}).`,
    brokeOff,
  );
}
