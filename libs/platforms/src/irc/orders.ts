import { randomUUID } from 'node:crypto';
import type { Client, Line } from 'irc-framework';
import { PlatformFault } from '../fault';

const ANSWER_SECONDS = 8;

export const BAN_LIST = '367';

interface Order {
  readonly token: string;
  readonly heard: Line[];
  readonly settle: (fault?: PlatformFault) => void;
}

/**
 * IRC acknowledges nothing. A server works through lines in order, though, so whatever it has against some is said
 * before it answers the PING that follows them.
 */
export class Orders {
  private readonly open: Order[] = [];

  constructor(private readonly client: Client) {
    client.connection.on('message', (line) => {
      const [first] = this.open;
      if (line.command === 'PONG' && line.params.at(-1) === first?.token) this.open.shift()?.settle();
      else if (['MODE', BAN_LIST].includes(line.command) || isError(line)) first?.heard.push(line);
    });
    client.connection.on('socket close', () => {
      const fault = new PlatformFault(
        'unknown',
        'The connection to the IRC server broke off before it had answered.',
      );
      for (const { settle } of this.open.splice(0)) settle(fault);
    });
  }

  /** Resolves with the errors, the changes of mode and the listed bans that came back. */
  give(...commands: string[][]): Promise<Line[]> {
    return new Promise((resolve, reject) => {
      const [token, heard] = [randomUUID(), []];
      const timer = setTimeout(() => {
        reject(new PlatformFault('unknown', `The IRC server did not answer within ${ANSWER_SECONDS} s.`));
      }, ANSWER_SECONDS * 1000);
      const settle = (fault?: PlatformFault): void => {
        clearTimeout(timer);
        if (fault) reject(fault);
        else resolve(heard);
      };
      this.open.push({ token, heard, settle });
      for (const command of [...commands, ['PING', token]]) this.client.raw(...command);
    });
  }
}

/** RFC 2812 §5.2. */
export function isError({ command }: Line): boolean {
  return /^[45]\d\d$/.test(command);
}

export function reasonOf({ command, params }: Line): string {
  return `${(params.at(-1) ?? '').replace(/\p{Cc}/gu, '').slice(0, 200)} (${command})`;
}
