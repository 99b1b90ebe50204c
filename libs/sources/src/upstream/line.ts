import type { Abort, OutboundStreams, StreamResponse } from '@stagedoor/gate';

export interface Credentials {
  headers(): Promise<Record<string, string>>;
  /** Told of headers that the source refused. Says whether there are others to try. */
  renew(refused: Record<string, string>): Promise<boolean>;
}

/** The way to one source over HTTP, with one party's credentials. Nothing of an app's request is among them. */
export class Line {
  constructor(
    readonly url: URL,
    private readonly trusted: boolean,
    private readonly credentials: Credentials,
    private readonly outbound: OutboundStreams,
  ) {}

  async send(
    method: string,
    headers: Record<string, string>,
    abort: Abort,
    body?: string,
    url = this.url,
  ): Promise<StreamResponse> {
    const trusted = this.trusted ? this.url.origin : undefined;
    const attempt = (own: Record<string, string>): Promise<StreamResponse> =>
      this.outbound.send({
        url,
        method,
        headers: { 'user-agent': 'Stagedoor', ...inLowerCase(own), ...headers },
        body,
        trusted,
        abort,
      });

    const own = await this.credentials.headers();
    const response = await attempt(own);
    if (response.statusCode !== 401) return response;
    response.destroy();
    return (await this.credentials.renew(own)) ? attempt(await this.credentials.headers()) : response;
  }
}

function inLowerCase(headers: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}
