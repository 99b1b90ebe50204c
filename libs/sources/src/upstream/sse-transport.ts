import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { Abort } from '@stagedoor/gate';
import { Fault, faultOfStatus, SessionLost } from './fault';
import type { Line } from './line';
import { isEventStream, parseMessage, readEvents } from './messages';
/** HTTP+SSE, of 2024: one stream for all that the server says, which first names the address to post to. */
export class SseTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  /** Why it closed by itself, if it did. */
  fault?: Fault;
  private readonly life = new Abort().setMaxListeners(0);
  private endpoint?: URL;

  constructor(private readonly line: Line) {}

  async start(): Promise<void> {
    const response = await this.line.send('GET', { accept: 'text/event-stream' }, this.life);
    if (response.statusCode !== 200 || !isEventStream(response)) throw faultOfStatus(response.statusCode);
    const endpoint = await new Promise<string>((resolve, reject) => {
      void readEvents(response, ({ event, data }) => {
        const message = parseMessage(data);
        if (event === 'endpoint') resolve(data);
        else if (message) this.onmessage?.(message);
      })
        .catch((error: unknown) => (this.fault = error as Fault))
        .finally(() => {
          reject(faultOfStatus(200));
          void this.close();
        });
    });
    this.endpoint = URL.parse(endpoint, this.line.url.href) ?? undefined;
    if (this.endpoint?.origin !== this.line.url.origin) {
      throw new Fault(
        'refused',
        'It names an address on another origin for its messages, where its credentials must not go.',
      );
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const headers = { 'content-type': 'application/json' };
    const response = await this.line.send('POST', headers, this.life, JSON.stringify(message), this.endpoint);
    const { statusCode } = response.resume();
    if (statusCode >= 300) throw statusCode === 404 ? new SessionLost() : faultOfStatus(statusCode);
  }

  close(): Promise<void> {
    if (!this.life.aborted) {
      this.life.now();
      this.onclose?.();
    }
    return Promise.resolve();
  }
}
