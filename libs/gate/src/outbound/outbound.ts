import { Injectable } from '@nestjs/common';
import { SECOND } from '@stagedoor/kernel';
import axios, { AxiosError, type AxiosInstance } from 'axios';
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from 'request-filtering-agent';
import { Settings } from '../settings';
import { mayReach } from './addresses';

const MEGABYTE = 1024 * 1024;

export interface OutboundRequest {
  readonly url: string;
  readonly method: string;
  readonly headers?: Record<string, string>;
  readonly body?: string;
  readonly seconds?: number;
  readonly redirects?: number;
}

export interface OutboundResponse {
  readonly status: number;
  readonly headers: Record<string, unknown>;
  readonly text: string;
}

/** Its message names at most the host: the rest of an address can be a credential. */
export class OutboundError extends Error {
  constructor(
    message: string,
    /** Whether the other side may have acted on the request. */
    readonly mayHaveArrived: boolean,
  ) {
    super(message);
  }
}

/** The one way out. The agents judge the address of each socket, so after DNS and after every redirect. */
@Injectable()
export class Outbound {
  private readonly client: AxiosInstance;

  constructor({ allowHosts, version }: Settings) {
    const rule = {
      // The library's own list of ranges gives way to the filter, which also knows the allowed names.
      allowPrivateIPAddress: true,
      allowMetaIPAddress: true,
      filter: (address: string, { host }: { host?: string }): boolean => {
        if (mayReach(address, host, allowHosts)) return true;
        throw new OutboundError(
          `${host ?? address} is a private address, which Stagedoor reaches only if STAGEDOOR_ALLOW_HOSTS names it.`,
          false,
        );
      },
    };
    this.client = axios.create({
      httpAgent: new RequestFilteringHttpAgent(rule),
      httpsAgent: new RequestFilteringHttpsAgent(rule),
      // A proxy from the environment would be the only address that the agents see.
      proxy: false,
      headers: { 'User-Agent': `Stagedoor/${version}` },
      maxContentLength: MEGABYTE,
      responseType: 'text',
      transformRequest: [],
      validateStatus: null,
    });
  }

  async send({
    url,
    method,
    headers,
    body,
    seconds = 10,
    redirects = 5,
  }: OutboundRequest): Promise<OutboundResponse> {
    const { host, protocol } = new URL(url);
    if (!/^https?:$/.test(protocol))
      throw new OutboundError('Only http and https addresses are reached.', false);
    try {
      const response = await this.client.request<string>({
        url,
        method,
        headers,
        data: body,
        maxRedirects: redirects,
        signal: AbortSignal.timeout(seconds * SECOND),
      });
      return { status: response.status, headers: response.headers, text: response.data };
    } catch (error) {
      throw error instanceof AxiosError ? explain(error, host, seconds) : error;
    }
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
  if (code === 'ERR_FR_TOO_MANY_REDIRECTS')
    return new OutboundError(`${host} redirects too many times.`, false);
  const brokeOff =
    ['ECONNRESET', 'EPIPE', AxiosError.ERR_BAD_RESPONSE].includes(code) || code.startsWith('HPE_');
  return new OutboundError(
    brokeOff ? `The connection to ${host} broke off (${code}).` : `${host} could not be reached (${code}).`,
    brokeOff,
  );
}
