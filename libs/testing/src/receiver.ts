import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

interface Received {
  readonly method: string;
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: string;
}

type Answer = (request: Received, response: ServerResponse) => void;

const acknowledge: Answer = (_, response) => response.end('ok');

/** An HTTP server on loopback that remembers what it was sent. */
export class Receiver {
  readonly requests: Received[] = [];
  private readonly server: Server;

  private constructor(answer: Answer) {
    this.server = createServer((request, response) => {
      text(request).then(
        (body) => {
          const received = {
            method: request.method ?? '',
            path: request.url ?? '',
            headers: request.headers,
            body,
          };
          this.requests.push(received);
          answer(received, response);
        },
        () => response.destroy(),
      );
    });
  }

  static async start(answer = acknowledge, host = '127.0.0.1'): Promise<Receiver> {
    const receiver = new Receiver(answer);
    await once(receiver.server.listen(0, host).unref(), 'listening');
    return receiver;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  url(path = '/'): string {
    return `http://${(this.server.address() as AddressInfo).address}:${this.port}${path}`;
  }

  at(path: string): Received[] {
    return this.requests.filter((request) => request.path === path);
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }
}

/** A port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const receiver = await Receiver.start();
  const { port } = receiver;
  await receiver.close();
  return port;
}
