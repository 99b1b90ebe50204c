import {
  channelNotFound,
  connectionEnded,
  isHighRisk,
  notFound,
  Refusal,
  rightsOf,
  type Approval,
  type Decision,
} from '@stagedoor/kernel';
import { endsAt, isLive, selectedAt, type Connection, type Consent, type Revocation } from './connection';
import {
  AccessGranted,
  AppPutOut,
  ApprovalSwitched,
  CascadeCompleted,
  ChannelAdded,
  ChannelRemoved,
  ConnectionDistrusted,
  ConnectionExpired,
  ConnectionPaused,
  ConnectionResumed,
  ConnectionRevoked,
  ConsentGiven,
  SourcePicked,
  TokensRefreshed,
  WriteSwitched,
  type ConnectionEvent,
} from './connection.events';

export const LIFETIMES = {
  ordinary: { days: 90, idleDays: 30 },
  highRisk: { days: 30, idleDays: 7 },
} as const;

export const MOST_CHANNELS = 100;

export type ConnectionRule = Decision<Connection, ConnectionEvent>;

export function consent(choice: Omit<Consent, 'rights' | 'highRisk' | 'days' | 'idleDays'>): ConnectionRule {
  const highRisk = isHighRisk(choice.groups);
  const lifetime = highRisk ? LIFETIMES.highRisk : LIFETIMES.ordinary;
  return () => [ConsentGiven({ ...choice, ...lifetime, highRisk, rights: rightsOf(choice.groups) })];
}

export const grantAccess = whileLive(() => [AccessGranted({})]);

export const refresh = whileLive(() => [TokensRefreshed({})]);

export function switchWrite(channel: string, write: boolean): ConnectionRule {
  return whileLive((connection) =>
    selected(connection, channel).write === write ? [] : [WriteSwitched({ channel, write })],
  );
}

export function setPaused(paused: boolean): ConnectionRule {
  return whileLive((connection) =>
    connection.paused === paused ? [] : [(paused ? ConnectionPaused : ConnectionResumed)({})],
  );
}

export function requireApproval(approval: Approval): ConnectionRule {
  return whileLive((connection) =>
    connection.approval === approval ? [] : [ApprovalSwitched({ approval })],
  );
}

export function pickSource(channel: string, source: string, on: boolean): ConnectionRule {
  return whileLive((connection) =>
    (selected(connection, channel).sources ?? []).includes(source) === on
      ? []
      : [SourcePicked({ channel, source, on })],
  );
}

export function addChannel(channel: string): ConnectionRule {
  return whileLive(({ channels, barredFrom }) => {
    if (barredFrom.includes(channel)) throw new Refusal('conflict', 'This channel has put the app out.');
    if (channels.some(({ id }) => id === channel)) return [];
    if (channels.length >= MOST_CHANNELS)
      throw new Refusal('conflict', `A connection reaches at most ${MOST_CHANNELS} channels.`);
    return [ChannelAdded({ channel })];
  });
}

export function removeChannel(channel: string): ConnectionRule {
  return whileLive((connection) => [ChannelRemoved({ channel: selected(connection, channel).id })]);
}

/** What a member's leaving does to a connection that had the channel by then. */
export function followOut(channel: string, leftAt: Date): ConnectionRule {
  return (connection) =>
    connection?.channels.some(({ id }) => id === channel) && selectedAt(connection, channel) <= leftAt
      ? [ChannelRemoved({ channel })]
      : [];
}

export function putOut(channel: string): ConnectionRule {
  return (connection, { at }) => {
    if (!connection || !isLive(connection, at) || !connection.channels.some(({ id }) => id === channel)) {
      throw notFound('app in this channel');
    }
    return [AppPutOut({ channel })];
  };
}

export const expire: ConnectionRule = (connection, { at }) => {
  if (!connection || connection.ended || isLive(connection, at)) return [];
  if (!connection.refreshedAt) return [ConnectionExpired({ reason: 'abandoned' })];
  return [ConnectionExpired({ reason: endsAt(connection) < connection.expiresAt ? 'lapsed' : 'expired' })];
};

/** The first ending stands, so ending a connection twice is no error. */
export function revoke(reason: Revocation['reason'], terms: Partial<Revocation> = {}): ConnectionRule {
  return (connection, envelope) =>
    connection && isLive(connection, envelope.at)
      ? [ConnectionRevoked({ keep: [], ...terms, reason })]
      : expire(connection, envelope);
}

export function distrust(reason: 'disowned' | 'app_blocked', incident: string): ConnectionRule {
  return (connection, envelope) =>
    connection?.distrusted === false
      ? [...revoke(reason, { incident })(connection, envelope), ConnectionDistrusted({ reason, incident })]
      : [];
}

export const settle: ConnectionRule = (connection) =>
  connection?.ended && !connection.settled ? [CascadeCompleted({})] : [];

function selected({ channels }: Connection, channel: string): Connection['channels'][number] {
  const found = channels.find(({ id }) => id === channel);
  if (!found) throw channelNotFound(true);
  return found;
}

function whileLive(decide: (connection: Connection) => ConnectionEvent[]): ConnectionRule {
  return (connection, { at }) => {
    if (!connection || !isLive(connection, at)) throw connectionEnded();
    return decide(connection);
  };
}
