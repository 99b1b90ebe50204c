import { personIn, seatsOf } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';
import { notFound, type Authority } from '@stagedoor/kernel';
import { appIn } from '../app/app';
import { connections, endsAt, isLive, selectedAt, type Connection, type Revocation } from './connection';

export const NO_AUTHORITY: Authority = { seats: [], grant: { live: false, rights: [], channels: [] } };

export async function connectionIn(work: Work, id: string): Promise<Connection> {
  const connection = await work.load(connections, id);
  if (!connection) throw notFound('connection');
  return connection;
}

/** The id of the first call that blocked the connection's app since it began, if any did. */
export async function blockOf(work: Work, { app, blocks }: Connection): Promise<string | undefined> {
  return (await appIn(work, app)).blocks[blocks];
}

/** What has ended a connection from outside its stream. It counts at once, and a job then writes it there. */
export async function cutOf(
  work: Work,
  connection: Connection,
): Promise<Pick<Revocation, 'reason' | 'incident'> | undefined> {
  const incident = await blockOf(work, connection);
  if (incident !== undefined) return { reason: 'app_blocked', incident };
  return (await personIn(work, connection.owner)).lockouts[connection.lockouts];
}

/** The connection, if it is live at this instant. The work is fenced on all that this rests on, the time included. */
export async function standing(work: Work, id: string): Promise<Connection | undefined> {
  const connection = await work.load(connections, id);
  if (!connection || !isLive(connection, work.now) || (await cutOf(work, connection))) return undefined;
  work.validUntil(endsAt(connection));
  return connection;
}

/** Whether even what the person kept of this connection has to stop. */
export async function isDistrusted(work: Work, id: string): Promise<boolean> {
  const connection = await connectionIn(work, id);
  return connection.distrusted || (await blockOf(work, connection)) !== undefined;
}

/** What a connection may do at this instant. */
export async function authorityOf(work: Work, id: string, named?: string): Promise<Authority> {
  const connection = await standing(work, id);
  if (!connection) return NO_AUTHORITY;
  const { owner, rights, channels, paused, approval } = connection;
  const among = channels.map((channel) => channel.id);
  // A consent from before someone left a channel does not come back with them.
  const seats = (await seatsOf(work, owner, among, named)).filter(
    ({ channel, since }) => since <= selectedAt(connection, channel),
  );
  return { seats, grant: { live: true, rights, channels, paused, approval } };
}

/** Attributes the work to the app behind a connection. */
export async function actAsApp(work: Work, id: string): Promise<void> {
  const { app, owner } = await connectionIn(work, id);
  work.attribute({ actor: { kind: 'app', app }, person: owner, connection: id });
}

/** Loads a connection for the person who made it. Anyone else's reads as not found. */
export async function ownConnection(work: Work, id: string): Promise<Connection> {
  const connection = await connectionIn(work, id);
  if (connection.owner !== work.origin.person) throw notFound('connection');
  work.attribute({ connection: id });
  return connection;
}
