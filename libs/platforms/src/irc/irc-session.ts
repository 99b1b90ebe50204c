import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { Client, type Line, type Said } from 'irc-framework';
import type { Actions, Listener, Session, Surroundings } from '../chat-platform';
import { PlatformFault } from '../fault';
import { dial } from '../sockets';
import { ircActions } from './irc-actions';
import { isError, reasonOf } from './orders';
import { Ranks } from './ranks';
import { OpenTransport } from './transport';

export interface IrcSettings {
  readonly host: string;
  readonly port: number;
  readonly tls: boolean;
  readonly nick: string;
  readonly room: string;
  /** The server's password or, with `account`, that account's. */
  readonly password?: string;
  readonly account?: string;
}

const JOIN_SECONDS = 30;
const WRONG_PASSWORD = '464';
/** No message of the day, no CAP, and a nick that is taken: none of them keeps us out. */
const HARMLESS = ['421', '422', '433', '451'];

/** Colours with their numbers, and the other marks of formatting. */
const FORMATTING = /\p{Cc}(?:(?<=\cC)\d{1,2}(?:,\d{1,2})?)?/gu;

/** One stay in one room, from the dial to the first fault. */
export class IrcSession implements Session {
  readonly actions: Partial<Actions>;
  private readonly client = new Client();
  private readonly ranks: Ranks;
  private readonly listener: Listener;
  private readonly deadline: NodeJS.Timeout;
  private socket: Socket | undefined;
  /** With the server's time of the join, if it gives times. */
  private joined: { at: number | undefined } | undefined;
  private farewell = '';
  private over = false;

  constructor(
    private readonly settings: IrcSettings,
    { listener, guard }: Surroundings<IrcSettings>,
  ) {
    this.listener = listener;
    this.ranks = new Ranks(this.client, settings.room);
    this.actions = ircActions(this.client, settings.room, this.ranks);
    this.deadline = setTimeout(() => {
      this.end(
        new PlatformFault('unreachable', `The server did not let us into the room within ${JOIN_SECONDS} s.`),
      );
    }, JOIN_SECONDS * 1000);
    this.listen();
    dial(settings, guard).then(
      (socket) => {
        this.register(socket);
      },
      (fault: unknown) => {
        this.end(fault as PlatformFault);
      },
    );
  }

  close(): void {
    this.over = true;
    clearTimeout(this.deadline);
    this.socket?.write('QUIT\r\n');
    this.socket?.destroy();
  }

  private register(socket: Socket): void {
    this.socket = socket;
    if (this.over) {
      socket.destroy();
      return;
    }
    const { nick, password, account } = this.settings;
    this.client.connect({
      transport: OpenTransport,
      socket,
      nick,
      username: 'stagedoor',
      gecos: 'Stagedoor',
      version: null,
      auto_reconnect: false,
      ping_timeout: 60,
      // Without an empty account, the library would also offer the server's password to SASL.
      ...(account === undefined ? { password, account: {} } : { account: { account, password } }),
    });
  }

  private listen(): void {
    const { client } = this;
    const { room } = this.settings;
    const isUs = (channel: string, nick: string): boolean =>
      client.caseCompare(channel, room) && client.caseCompare(nick, client.user.nick);
    const announce = (nick: string): void => {
      if (!this.over) this.listener.ready({ id: client.caseLower(nick), name: nick });
    };

    // After a drop, our own last session may hold the nick for a while.
    client.on('nick in use', () => {
      if (!this.joined)
        client.raw('NICK', `${this.settings.nick.slice(0, 6)}_${Math.floor(Math.random() * 100)}`);
    });
    client.on('quit', ({ nick }) => {
      if (client.caseCompare(nick, this.settings.nick)) client.raw('NICK', this.settings.nick);
    });
    client.on('registered', () => {
      client.raw('JOIN', room);
    });
    client.on('join', ({ channel, nick, time }) => {
      if (!isUs(channel, nick)) return;
      clearTimeout(this.deadline);
      this.joined = { at: time };
      announce(nick);
    });
    client.on('nick', ({ new_nick }) => {
      if (this.joined && isUs(room, new_nick)) announce(new_nick);
    });
    client.on('kick', ({ channel, kicked }) => {
      if (isUs(channel, kicked)) this.end(new PlatformFault('refused', `We were kicked out of ${room}.`));
    });
    client.on('sasl failed', () => {
      this.end(new PlatformFault('revoked', 'The IRC server did not take the account and its password.'));
    });
    client.on('message', (said) => {
      this.hear(said);
    });
    client.connection.on('message', (line) => {
      this.mindErrors(line);
    });
    client.connection.on('socket close', () => {
      this.end(
        new PlatformFault('unreachable', `The connection to the IRC server was lost${this.farewell}.`),
      );
    });
  }

  private mindErrors(line: Line): void {
    const leaving = line.command === 'ERROR';
    // ngIRCd has no numeric for it, and only says so as it hangs up.
    if (line.command === WRONG_PASSWORD || (leaving && !this.joined && /password/i.test(reasonOf(line))))
      this.end(new PlatformFault('revoked', 'The IRC server did not take the password.'));
    else if (leaving) this.farewell = `: ${reasonOf(line)}`;
    else if (!this.joined && isError(line) && !HARMLESS.includes(line.command))
      this.end(new PlatformFault('refused', `The IRC server did not let us in: ${reasonOf(line)}.`));
  }

  private hear({ type, target, nick, message, time, batch, tags }: Said): void {
    const { client, joined } = this;
    if (this.over || !joined || !nick || !client.caseCompare(target, this.settings.room)) return;
    // Servers and bouncers play history back in a batch, or with its own times.
    if (batch || (time !== undefined && joined.at !== undefined && time < joined.at)) return;
    this.listener.message({
      id: tags.msgid ?? randomUUID(),
      viewer: { id: client.caseLower(nick), name: nick },
      level: this.ranks.levelOf(nick),
      unanswerable: type === 'notice',
      text: message.replaceAll('\t', ' ').replace(FORMATTING, ''),
    });
  }

  private end(fault: PlatformFault): void {
    if (this.over) return;
    this.close();
    this.listener.ended(fault);
  }
}
