import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { eventually } from '@stagedoor/testing/eventually';
import { freePort } from '@stagedoor/testing/receiver';
import { Daemon } from './daemon';

export const ROOM = '#stream';

export async function startIrc(password = '') {
  const port = await freePort();
  const settings = `[Global]
Name = irc.test
Info = Test
Listen = 127.0.0.1
Ports = ${port}
MotdPhrase = Test
Password = ${password}
[Limits]
MaxPenaltyTime = 0
MaxConnectionsIP = 0
MaxNickLength = 30
[Options]
DNS = no
Ident = no
PAM = no
`;
  return new Daemon(port, (folder) => {
    writeFileSync(join(folder, 'ngircd.conf'), settings);
    return ['ngircd', '--nodaemon', '--config', join(folder, 'ngircd.conf')];
  }).start();
}

export const ircInput = ({ port }) => ({
  host: '127.0.0.1',
  port,
  tls: false,
  nick: 'Stagedoor',
  room: ROOM,
});

/** Someone in the room, on a bare socket. */
export class IrcViewer {
  readonly lines: string[] = [];
  /** Set to false by one who hears too much to keep. */
  listens = true;
  private readonly socket;

  private constructor(port) {
    this.socket = connect(port, '127.0.0.1').setNoDelay().unref();
    createInterface(this.socket)
      .on('error', () => undefined)
      .on('line', (line) => {
        if (line.startsWith('PING')) this.send(line.replace('PING', 'PONG'));
        else if (this.listens) this.lines.push(line);
      });
  }

  static async join({ port }, nick) {
    const viewer = new IrcViewer(port);
    viewer.send(`NICK ${nick}\r\nUSER viewer 0 * :Viewer`);
    await viewer.hears(/ 001 /);
    viewer.send(`JOIN ${ROOM}`);
    await viewer.hears(/ 366 /);
    return viewer;
  }

  send(line) {
    this.socket.write(`${line}\r\n`);
  }

  say(text) {
    this.send(`PRIVMSG ${ROOM} :${text}`);
  }

  /** Waits for a line, and forgets those up to it. */
  hears(pattern: RegExp) {
    return eventually(() => {
      const index = this.lines.findIndex((line) => pattern.test(line));
      if (index < 0) throw new Error(`No line is like ${pattern}:\n${this.lines.join('\n')}`);
      return this.lines.splice(0, index + 1).at(-1);
    });
  }
}
