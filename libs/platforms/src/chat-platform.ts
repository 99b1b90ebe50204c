import type { PlatformFault } from './fault';
import type { SocketGuard } from './sockets';

export type Level = 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';

export interface Viewer {
  /** The platform's own, which its actions take. */
  readonly id: string;
  readonly name: string;
}

export interface Message {
  readonly id: string;
  readonly viewer: Viewer;
  readonly level: Level;
  readonly text: string;
  /** Whether it was written in another channel that shares its chat with this one. */
  readonly guest?: boolean;
  /** Whether it must get no automatic answer, as an IRC notice (RFC 2812 §3.3.2). */
  readonly unanswerable?: boolean;
}

export interface Happening {
  /** The same for each delivery of it. */
  readonly id: string;
  readonly type: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
  readonly name?: string | null;
  readonly message?: string | null;
  readonly amount?: number;
  readonly tier?: number;
}

/** What is left out stays as it was last reported. */
export interface StreamReport {
  readonly live?: boolean;
  readonly title?: string;
  readonly category?: string;
  readonly viewers?: number | null;
  readonly startedAt?: string | null;
}

export interface Ban {
  readonly viewer: Viewer;
  readonly until: string | null;
}

/** Each takes and gives plain JSON, is tried once, and fails with a `PlatformFault`. */
export interface Actions {
  send(message: { text: string; replyTo?: string }): Promise<{ id: string }>;
  delete(message: { id: string }): Promise<void>;
  timeout(order: { viewer: Viewer; seconds: number; reason?: string }): Promise<void>;
  ban(order: { viewer: Viewer; reason?: string }): Promise<void>;
  unban(order: { viewer: Viewer }): Promise<void>;
  findViewer(wanted: { name: string }): Promise<Viewer>;
  listBans(nothing: object): Promise<Ban[]>;
}

export type Ability = 'send' | 'reply' | 'delete' | 'timeout' | 'ban' | 'events' | 'status';

/** What a platform can do, and within which limits. */
export interface Traits {
  readonly title: string;
  readonly supports: readonly Ability[];
  readonly length: { readonly most: number; readonly unit: 'characters' | 'bytes' };
  /** Each allows `count` messages in any span of `seconds`. */
  readonly rates: readonly { readonly count: number; readonly seconds: number }[];
  /** Whether a reply is tied to its message. If not, it starts with the viewer's name. */
  readonly threadsReplies: boolean;
  /** Whether it ends timeouts by itself. If not, a timeout is a ban that the caller lifts. */
  readonly endsTimeouts: boolean;
}

/** Where a session says what happens. After `ended`, it says nothing more. */
export interface Listener {
  /** `account` is who it speaks as. It comes again after each interruption. */
  ready(account: Viewer, remark?: string): void;
  /** It is coming back by itself. */
  interrupted(reason: string): void;
  ended(fault: PlatformFault): void;
  message(message: Message): void;
  /** One message, all of one viewer's, or with neither all. */
  removed(which: { message?: string; viewer?: string }): void;
  happening(happening: Happening): void;
  report(report: StreamReport): void;
}

export interface Surroundings<Settings> {
  readonly listener: Listener;
  readonly guard: SocketGuard;
  /** The settings as they are now. */
  readonly load: () => Promise<Settings>;
  /** Stores settings that the platform has changed, such as refreshed tokens. */
  readonly save: (settings: Settings) => Promise<void>;
}

export interface Session {
  readonly actions: Partial<Actions>;
  close(): void;
}

/** One kind of platform. How it hears of things (a socket, polling, webhooks) is its own affair. */
export interface ChatPlatform<Settings = never> {
  readonly traits: Traits;
  /** Only a worker that holds a link needs the platform's library, so this is what loads it. */
  open(settings: Settings, surroundings: Surroundings<Settings>): Promise<Session>;
}
