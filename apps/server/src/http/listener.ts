import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Logger } from '@nestjs/common';
import { SECOND } from '@stagedoor/kernel';
import { failsTo, StartError } from '../start-error';

const DRAIN = 15 * SECOND;

interface Listener {
  readonly port: number;
  /** Hands over the requests, those that have been waiting included. */
  serve(handler: RequestListener): void;
  /** Lets the calls under way finish, for a while. */
  close(): Promise<void>;
}

/** Takes the port before anything else is opened, so that a taken port leaves nothing behind. */
export async function listen(host: string, port: number): Promise<Listener> {
  let handler: RequestListener | undefined;
  const waiting: Parameters<RequestListener>[] = [];

  const server = createServer((request, response) => {
    if (request.url === '/healthz') response.end('ok\n');
    else if (handler) handler(request, response);
    else if (request.url === '/readyz') response.writeHead(503).end('starting\n');
    else waiting.push([request, response]);
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') failsTo('listen at HOST and PORT')(error);
    throw new StartError(
      `Port ${port} is already in use. Stop the program that has it, or set PORT to another.`,
    );
  });

  return {
    port: (server.address() as AddressInfo).port,
    serve(ready) {
      handler = ready;
      for (const exchange of waiting.splice(0)) ready(...exchange);
    },
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      const sweep = setInterval(() => {
        server.closeIdleConnections();
      }, 50);
      const deadline = setTimeout(
        () => {
          if (handler)
            new Logger('Server').warn(
              `Cut off the requests that were still open after ${DRAIN / SECOND} seconds.`,
            );
          server.closeAllConnections();
        },
        handler ? DRAIN : 0,
      );
      await closed;
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}
