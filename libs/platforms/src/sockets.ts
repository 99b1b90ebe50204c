import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import split from 'split2';
import { PlatformFault } from './fault';

const DIAL_SECONDS = 10;
const LONGEST_LINE = 256 * 1024;

/** Decides which addresses may be reached. Its errors say why not, in words that can be shown. */
export interface SocketGuard {
  readonly check: (host: string) => Error | undefined;
  readonly lookup: LookupFunction;
}

interface Address {
  readonly host: string;
  readonly port: number;
  readonly tls?: boolean;
}

export async function dial({ host, port, tls }: Address, { check, lookup }: SocketGuard): Promise<Socket> {
  const refusal = check(host);
  if (refusal) throw new PlatformFault('refused', refusal.message);
  const socket = tls
    ? connectSecurely({ host, port, lookup, servername: isIP(host) ? undefined : host })
    : connect({ host, port, lookup });
  try {
    await once(socket, tls ? 'secureConnect' : 'connect', {
      signal: AbortSignal.timeout(DIAL_SECONDS * 1000),
    });
    return socket.setNoDelay().on('error', () => undefined);
  } catch (error) {
    socket.destroy();
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined) throw new PlatformFault('refused', message);
    const cause = code === 'ABORT_ERR' ? `no answer in ${DIAL_SECONDS} s` : code;
    throw new PlatformFault(
      'unreachable',
      `${host}:${port} could not be reached${tls ? ' with TLS' : ''} (${cause}).`,
    );
  }
}

/** A line without end, or one at which `take` throws, ends the connection. */
export function readLines(socket: Socket, take: (line: string) => void): void {
  // Not `readline`, which since Node 24 also ends a line at U+2028, and a viewer can type that.
  socket
    .pipe(split({ maxLength: LONGEST_LINE }))
    .on('error', () => socket.destroy())
    .on('data', (line: string) => {
      try {
        take(line);
      } catch {
        socket.destroy();
      }
    });
}
