import { seatsOf } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';
import { notFound, type Authority } from '@stagedoor/kernel';
import { connections, endsAt, isLive, type Connection } from './connection';

/** What a connection may do at this instant. The work is fenced on it, and on the time at which it ends. */
export async function authorityOf(work: Work, id: string, named?: string): Promise<Authority> {
  const connection = await work.load(connections, id);
  if (!connection || !isLive(connection, work.now)) {
    return { seats: [], grant: { live: false, rights: [], channels: [] } };
  }
  work.validUntil(endsAt(connection));
  const { owner, rights, channels } = connection;
  const among = channels.map((channel) => channel.id);
  return { seats: await seatsOf(work, owner, among, named), grant: { live: true, rights, channels } };
}

/** Attributes the work to the app behind a connection. */
export async function actAsApp(work: Work, id: string): Promise<Connection> {
  const connection = await work.load(connections, id);
  if (!connection) throw notFound('connection');
  work.attribute({ actor: { kind: 'app', app: connection.app }, person: connection.owner, connection: id });
  return connection;
}

/** Loads a connection for the person who made it. Anyone else's reads as not found. */
export async function ownConnection(work: Work, id: string): Promise<Connection> {
  const connection = await work.load(connections, id);
  if (connection?.owner !== work.origin.person) throw notFound('connection');
  work.attribute({ connection: id });
  return connection;
}
