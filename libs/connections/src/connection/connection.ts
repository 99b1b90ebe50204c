import {
  channelNotFound,
  connectionEnded,
  DAY,
  earliest,
  isHighRisk,
  later,
  MINUTE,
  rightsOf,
  type Decider,
  type Decision,
  type GroupName,
} from '@stagedoor/kernel';
import {
  AccessGranted,
  CascadeCompleted,
  connectionEvents,
  ConnectionExpired,
  ConnectionRevoked,
  ConsentGiven,
  TokensRefreshed,
  WriteSwitched,
  type ConnectionEvent,
} from './connection.events';

export const LIFETIMES = {
  ordinary: { days: 90, idleDays: 30 },
  highRisk: { days: 30, idleDays: 7 },
} as const;

/** How long a consent waits for the app to fetch its first tokens. */
const TIME_TO_FINISH = 15 * MINUTE;

type Consent = ReturnType<typeof ConsentGiven>['data'];
type Revocation = ReturnType<typeof ConnectionRevoked>['data'];
type Expiry = ReturnType<typeof ConnectionExpired>['data'];
type Rule = Decision<Connection, ConnectionEvent>;

export interface Connection extends Consent {
  readonly connectedAt: Date;
  readonly expiresAt: Date;
  /** When the app last got tokens. */
  readonly refreshedAt?: Date;
  readonly ended?: { at: Date; reason: Revocation['reason'] | Expiry['reason']; keep: Revocation['keep'] };
  /** Whether the cascade is complete. */
  readonly settled: boolean;
}

const NOTHING: Revocation['keep'] = { kinds: [], ids: [] };

export const connections: Decider<Connection, ConnectionEvent> = {
  name: 'connection',
  events: connectionEvents,
  evolve(connection, event) {
    if (event.type === 'ConsentGiven') {
      const expiresAt = later(event.at, event.data.days * DAY);
      return { ...event.data, connectedAt: event.at, expiresAt, settled: false };
    }
    if (!connection) return undefined;
    switch (event.type) {
      case 'AccessGranted':
      case 'TokensRefreshed':
        return { ...connection, refreshedAt: event.at };
      case 'WriteSwitched': {
        const { channel, write } = event.data;
        const channels = connection.channels.map((one) => (one.id === channel ? { ...one, write } : one));
        return { ...connection, channels };
      }
      case 'ConnectionRevoked':
        return { ...connection, ended: { ...event.data, at: event.at } };
      case 'ConnectionExpired':
        return { ...connection, ended: { ...event.data, at: endsAt(connection), keep: NOTHING } };
      case 'CascadeCompleted':
        return { ...connection, settled: true };
    }
  },
};

/** When the connection ends if the app does nothing more. */
export function endsAt({ connectedAt, refreshedAt, idleDays, expiresAt }: Connection): Date {
  return refreshedAt
    ? earliest(expiresAt, later(refreshedAt, idleDays * DAY))
    : later(connectedAt, TIME_TO_FINISH);
}

export function isLive(connection: Connection, at: Date): boolean {
  return !connection.ended && at < endsAt(connection);
}

/** Whether the person, in ending the connection, kept this thing as their own. */
export function keeps({ ended }: Connection, kind: string, id: string): boolean {
  return ended !== undefined && (ended.keep.kinds.includes(kind) || ended.keep.ids.includes(id));
}

export function consent(
  choice: Pick<Consent, 'owner' | 'app' | 'appName' | 'returnsTo' | 'channels'> & { groups: GroupName[] },
): Rule {
  const highRisk = isHighRisk(choice.groups);
  const lifetime = highRisk ? LIFETIMES.highRisk : LIFETIMES.ordinary;
  return () => [ConsentGiven({ ...choice, ...lifetime, highRisk, rights: rightsOf(choice.groups) })];
}

export const grantAccess = whileLive(() => [AccessGranted({})]);

export const refresh = whileLive(() => [TokensRefreshed({})]);

export function switchWrite(channel: string, write: boolean): Rule {
  return whileLive(({ channels }) => {
    const selected = channels.find(({ id }) => id === channel);
    if (!selected) throw channelNotFound(true);
    return selected.write === write ? [] : [WriteSwitched({ channel, write })];
  });
}

export const expire: Rule = (connection, { at }) => {
  if (!connection || connection.ended || isLive(connection, at)) return [];
  if (!connection.refreshedAt) return [ConnectionExpired({ reason: 'abandoned' })];
  return [ConnectionExpired({ reason: endsAt(connection) < connection.expiresAt ? 'lapsed' : 'expired' })];
};

/** The first ending stands, so ending a connection twice is no error. */
export function revoke(reason: Revocation['reason'], keep = NOTHING): Rule {
  return (connection, envelope) =>
    connection && isLive(connection, envelope.at)
      ? [ConnectionRevoked({ reason, keep })]
      : expire(connection, envelope);
}

export const settle: Rule = (connection) =>
  connection?.ended && !connection.settled ? [CascadeCompleted({})] : [];

function whileLive(decide: (connection: Connection) => ConnectionEvent[]): Rule {
  return (connection, { at }) => {
    if (!connection || !isLive(connection, at)) throw connectionEnded();
    return decide(connection);
  };
}
