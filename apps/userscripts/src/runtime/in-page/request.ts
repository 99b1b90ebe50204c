import type { Fetched, Send } from '../messages';

type Handler = (response: object) => void;

export interface RequestDetails extends Partial<Record<`on${string}`, Handler>> {
  readonly url: string | URL;
  readonly method?: string;
  readonly headers?: Record<string, string>;
  readonly data?: BodyInit;
  readonly responseType?: string;
  readonly timeout?: number;
  readonly anonymous?: boolean;
  readonly context?: unknown;
}

export type Requesting = Promise<object> & { abort(): void };

/** `GM_xmlhttpRequest` and `GM.xmlHttpRequest`: it calls back, and it is a promise. */
export function request(send: Send, details: RequestDetails): Requesting {
  const { url, method = 'GET', data, responseType = '', timeout, anonymous = false, context } = details;
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, ...(timeout ? [AbortSignal.timeout(timeout)] : [])]);

  const respond = ({ base64, headers, ...rest }: Fetched): object => {
    const bytes = Uint8Array.fromBase64(base64);
    const type = new Headers(headers).get('content-type') ?? '';
    const responseText = new TextDecoder(/charset="?(?!binary)([\w-]+)/i.exec(type)?.[1]).decode(bytes);
    const readers: Partial<Record<string, () => unknown>> = {
      arraybuffer: () => bytes.buffer,
      blob: () => new Blob([bytes], { type }),
      document: () =>
        new DOMParser().parseFromString(responseText, type.includes('xml') ? 'text/xml' : 'text/html'),
      json(): unknown {
        try {
          return JSON.parse(responseText);
        } catch {
          return null;
        }
      },
    };
    const responseHeaders = headers.map(([name, value]) => `${name}: ${value}\r\n`).join('');
    return {
      ...rest,
      responseHeaders,
      responseText,
      response: (readers[responseType] ?? (() => responseText))(),
    };
  };

  const fetchIt = async (): Promise<object> => {
    const body = new Response(data);
    const headers = new Headers(body.headers);
    for (const [name, value] of Object.entries(details.headers ?? {})) headers.set(name, value);
    const base64 = body.body ? (await body.bytes()).toBase64() : undefined;
    const message = {
      url: new URL(url, location.href).href,
      method,
      headers: [...headers],
      base64,
      anonymous,
    };
    return respond((await send({ kind: 'request', ...message }, signal)) as Fetched);
  };

  const finish = (event: string, outcome: object): object => {
    const response = { status: 0, ...outcome, readyState: 4, context };
    for (const name of ['readystatechange', event, 'loadend'])
      queueMicrotask(() => details[`on${name}`]?.(response));
    return response;
  };
  const done = fetchIt().then(
    (response) => finish('load', response),
    (error: unknown) => {
      finish(controller.signal.aborted ? 'abort' : signal.aborted ? 'timeout' : 'error', {
        error: String(error),
      });
      throw error;
    },
  );
  // Those who use the callbacks never look at the promise.
  done.catch(() => undefined);
  return Object.assign(done, {
    abort: () => {
      controller.abort();
    },
  });
}
