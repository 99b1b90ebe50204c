/** irc-framework has no types. These are the parts that we use. */
declare module 'irc-framework' {
  interface Stamped {
    readonly nick: string;
    /** The server's time in milliseconds, if it gives one. */
    readonly time?: number;
    readonly batch?: object;
    readonly tags: Record<string, string | undefined>;
  }

  export interface Said extends Stamped {
    readonly type: 'privmsg' | 'action' | 'notice';
    readonly target: string;
    readonly message: string;
  }

  export interface Line {
    readonly command: string;
    readonly params: string[];
  }

  interface Events {
    registered: object;
    message: Said;
    join: Stamped & { channel: string };
    part: Stamped & { channel: string };
    quit: Stamped;
    kick: Stamped & { channel: string; kicked: string };
    nick: Stamped & { new_nick: string };
    mode: Stamped & { target: string; modes: { mode: string; param: string | null }[] };
    userlist: { channel: string; users: { nick: string; modes: string[] }[] };
    'nick in use': { nick: string };
    'sasl failed': object;
  }

  export class Client {
    readonly user: { nick: string };
    readonly connection: {
      on(event: 'message', listener: (line: Line) => void): void;
      on(event: 'socket close', listener: (error: unknown) => void): void;
    };
    connect(options: object): void;
    on<Name extends keyof Events>(event: Name, listener: (details: Events[Name]) => void): void;
    raw(...parts: string[]): void;
    caseLower(name: string): string;
    caseCompare(one: string, other: string): boolean;
  }
}
