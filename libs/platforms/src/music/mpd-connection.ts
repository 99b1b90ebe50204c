import type { Socket } from 'node:net';
import { PlatformFault, type FaultKind } from '../fault';
import type { RemoteSettings } from '../remotes/remote';
import { dial, readLines, type SocketGuard } from '../sockets';

/** A command's name, which is always ours, and its arguments. */
export type Command = readonly [name: string, ...values: (string | number)[]];

export type Pair = readonly [key: string, value: string];

const VISIT_SECONDS = 10;
const MOST_BYTES = 16 * 1024 * 1024;

const FAULTS: Readonly<Record<string, [FaultKind, string] | undefined>> = {
  3: ['refused', 'MPD did not take the password.'],
  4: ['refused', 'MPD does not allow that. It may need a password, or one with more permissions.'],
  50: ['not_found', 'MPD has no such track or playlist.'],
  56: ['conflict', 'MPD has a playlist of that name already.'],
};

/** The one way by which text gets into a command. A line break would start another, so none passes. */
export function quote(value: string | number): string {
  if (/\p{Cc}/u.test(String(value))) throw new PlatformFault('refused', 'MPD takes no control characters.');
  return `"${String(value).replace(/["\\]/g, '\\$&')}"`;
}

/** One short visit. There is nothing to keep alive, so a player that has restarted serves the next one. */
export class MpdConnection {
  private waiting:
    { pairs: Pair[]; resolve: (pairs: Pair[]) => void; reject: (fault: Error) => void } | undefined;
  private greeted = false;
  private written = false;

  private constructor(private readonly socket: Socket) {
    const timer = setTimeout(() => socket.destroy(), VISIT_SECONDS * 1000);
    socket.on('close', () => {
      clearTimeout(timer);
      this.waiting?.reject(this.silence());
    });
    readLines(socket, (line) => {
      this.take(line);
    });
  }

  static async visit<Result>(
    settings: RemoteSettings,
    guard: SocketGuard,
    act: (connection: MpdConnection) => Promise<Result>,
  ): Promise<Result> {
    const connection = new MpdConnection(await dial(settings, guard));
    try {
      await connection.answer();
      if (settings.password !== undefined) await connection.ask(['password', settings.password]);
      return await act(connection);
    } finally {
      connection.socket.destroy();
    }
  }

  ask(...commands: Command[]): Promise<Pair[]> {
    const lines = commands.map(([name, ...values]) => [name, ...values.map(quote)].join(' '));
    if (this.socket.destroyed) throw this.silence();
    this.socket.write(`${['command_list_begin', ...lines, 'command_list_end'].join('\n')}\n`);
    return this.answer();
  }

  /** For commands that change something, so that silence after them is not taken for failure. */
  async tell(...commands: Command[]): Promise<void> {
    const answer = this.ask(...commands);
    this.written = true;
    await answer;
  }

  private answer(): Promise<Pair[]> {
    return new Promise((resolve, reject) => (this.waiting = { pairs: [], resolve, reject }));
  }

  private take(line: string): void {
    const { waiting, socket } = this;
    if (!this.greeted) {
      this.greeted = line.startsWith('OK MPD ');
      if (this.greeted) waiting?.resolve([]);
      else socket.destroy();
    } else if (line === 'OK') waiting?.resolve(waiting.pairs);
    else if (line.startsWith('ACK ')) waiting?.reject(faultOf(line));
    else if (socket.bytesRead > MOST_BYTES)
      waiting?.reject(new PlatformFault('refused', 'MPD’s answer is over the limit of 16 MB.'));
    else waiting?.pairs.push([line.slice(0, line.indexOf(': ')), line.slice(line.indexOf(': ') + 2)]);
  }

  private silence(): PlatformFault {
    if (!this.greeted) return new PlatformFault('unreachable', 'What listens at that address is not MPD.');
    return new PlatformFault(
      this.written ? 'unknown' : 'unreachable',
      `MPD broke off, or did not answer within ${VISIT_SECONDS} s.`,
    );
  }
}

/** Its own words can quote a file's name, which is a stranger's text, so only their start is passed on. */
function faultOf(line: string): PlatformFault {
  const [, code = '', words = ''] = /^ACK \[(\d+)@\d+\] \{\w*\} ([\w ]{0,60})/.exec(line) ?? [];
  const [kind, message] = FAULTS[code] ?? ['refused', `MPD refused: ${words.trim()}.`];
  return new PlatformFault(kind, message);
}
