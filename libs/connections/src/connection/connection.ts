import { DAY, earliest, later, MINUTE, type Approval, type Decider } from '@stagedoor/kernel';
import {
  connectionEvents,
  type ConnectionEvent,
  type ConnectionRevoked,
  type ConsentGiven,
  type Ending,
} from './connection.events';

/** How long a consent waits for the app to fetch its first tokens. */
const TIME_TO_FINISH = 15 * MINUTE;

export type Consent = ReturnType<typeof ConsentGiven>['data'];
export type Revocation = ReturnType<typeof ConnectionRevoked>['data'];

export interface Connection extends Consent {
  readonly connectedAt: Date;
  readonly expiresAt: Date;
  /** When the app last got tokens. */
  readonly refreshedAt?: Date;
  /** When each channel that was added later was. */
  readonly addedAt: ReadonlyMap<string, Date>;
  /** The channels that have put it out. */
  readonly barredFrom: readonly string[];
  /** The end of which the person has been warned. */
  readonly announced?: string;
  readonly ended?: { at: Date; reason: Ending; keep: Revocation['keep']; incident?: string };
  readonly paused: boolean;
  readonly approval: Approval;
  readonly distrusted: boolean;
  /** Whether the cascade is complete. */
  readonly settled: boolean;
}

export const connections: Decider<Connection, ConnectionEvent> = {
  name: 'connection',
  events: connectionEvents,
  evolve(connection, { type, data, at }) {
    if (type === 'ConsentGiven') {
      const expiresAt = later(at, data.days * DAY);
      return {
        ...data,
        connectedAt: at,
        expiresAt,
        addedAt: new Map(),
        barredFrom: [],
        paused: false,
        approval: 'none',
        distrusted: false,
        settled: false,
      };
    }
    if (!connection) return undefined;
    const { channels, barredFrom, ended } = connection;
    switch (type) {
      case 'AccessGranted':
      case 'TokensRefreshed':
        return { ...connection, refreshedAt: at };
      case 'WriteSwitched':
        return {
          ...connection,
          channels: channels.map((one) => (one.id === data.channel ? { ...one, write: data.write } : one)),
        };
      case 'SourcePicked': {
        const picked = (sources: string[] = []): string[] => [
          ...sources.filter((id) => id !== data.source),
          ...(data.on ? [data.source] : []),
        ];
        return {
          ...connection,
          channels: channels.map((one) =>
            one.id === data.channel ? { ...one, sources: picked(one.sources) } : one,
          ),
        };
      }
      case 'ChannelAdded':
        return {
          ...connection,
          channels: [...channels, { id: data.channel, write: false }],
          addedAt: new Map(connection.addedAt).set(data.channel, at),
        };
      case 'ChannelRemoved':
      case 'AppPutOut':
        return {
          ...connection,
          channels: channels.filter(({ id }) => id !== data.channel),
          barredFrom: type === 'AppPutOut' ? [...barredFrom, data.channel] : barredFrom,
        };
      case 'ConnectionPaused':
      case 'ConnectionResumed':
        return { ...connection, paused: type === 'ConnectionPaused' };
      case 'ApprovalSwitched':
        return { ...connection, ...data };
      case 'EndAnnounced':
        return { ...connection, announced: data.endsAt };
      case 'ConnectionRevoked':
        return { ...connection, ended: { ...data, at } };
      case 'ConnectionExpired':
        return { ...connection, ended: { ...data, at: endsAt(connection), keep: [] } };
      case 'ConnectionDistrusted':
        return {
          ...connection,
          ended: ended && { ...ended, keep: [], incident: data.incident },
          distrusted: true,
          settled: false,
        };
      case 'CascadeCompleted':
        return { ...connection, settled: true };
      case 'ConnectionErased':
        return { ...connection, appName: 'Unnamed app' };
    }
  },
};

/** When the connection ends if the app does nothing more. */
export function endsAt({ connectedAt, refreshedAt, idleDays, expiresAt }: Connection): Date {
  return refreshedAt
    ? earliest(expiresAt, later(refreshedAt, idleDays * DAY))
    : later(connectedAt, TIME_TO_FINISH);
}

/** By its own stream. `stands` also asks its person's and its app's. */
export function isLive(connection: Connection, at: Date): boolean {
  return !connection.ended && at < endsAt(connection);
}

export function selectedAt({ addedAt, connectedAt }: Connection, channel: string): Date {
  return addedAt.get(channel) ?? connectedAt;
}

/** Whether the person, in ending the connection, kept this thing as their own. */
export function keeps({ ended }: Connection, id: string): boolean {
  return ended?.keep.includes(id) ?? false;
}
