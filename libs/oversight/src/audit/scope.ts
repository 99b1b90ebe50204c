import { connectionIn, connections, ConsentGiven } from '@stagedoor/connections';
import { enforce, findChannel, type CallContext } from '@stagedoor/gate';
import { channelNotFound, ChannelRef, notFound, Refusal } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import { validate as isUuid } from 'uuid';
import { z } from 'zod';

/** The input that says whose eyes a view is for. */
export const viewing = {
  view: z
    .enum(['mine', 'channel', 'instance'])
    .default('mine')
    .describe('You and your apps, one channel, or everything.'),
  channel: ChannelRef.optional().describe('The channel to view. In the other views, a filter.'),
};

export const VIEWING_NOTE = '`apps:manage` for a channel’s view, and being an admin for the instance’s.';

/** What someone may see. With neither, that is everything. */
export interface Scope {
  readonly person?: string;
  readonly channel?: string;
}

/** The caller's scope, and the channel that they asked for. */
export function scopeOf(
  { view, channel: named }: z.output<z.ZodObject<typeof viewing>>,
  { authorities, seats, isAdmin, person }: CallContext,
): { scope: Scope; channel?: string } {
  const found = named === undefined ? undefined : findChannel(seats, named);
  if (view === 'instance') {
    if (!isAdmin)
      throw new Refusal('role_lacks_right', 'Only an admin of this Stagedoor sees the whole instance.');
    if (found === undefined && named !== undefined && !isUuid(named))
      throw new Refusal('invalid_input', 'channel: needs an id, unless you are one of its members.');
    return { scope: {}, channel: found ?? named };
  }
  if (view === 'channel' && named === undefined)
    throw new Refusal('invalid_input', 'channel: is required for a channel’s view.');
  if (named !== undefined && found === undefined) throw channelNotFound(false);
  if (view === 'mine' || found === undefined) return { scope: { person }, channel: found };
  enforce(authorities, { channel: found, needs: [{ right: 'apps:manage' }], writes: false });
  return { scope: { channel: found }, channel: found };
}

/** The connections that have ever had a channel. */
export async function connectionsTo(db: EntityManager, channel: string): Promise<string[]> {
  const rows = await db.query<{ connection: string }[]>(
    `SELECT connection FROM events WHERE type = '${ConsentGiven.type}' AND data -> 'channels' @> $2
     UNION SELECT connection FROM events WHERE type = 'ChannelAdded' AND channel = $1`,
    [channel, JSON.stringify([{ id: channel }])],
  );
  return rows.map(({ connection }) => connection);
}

/** One outside the scope reads as not found. */
export async function requireConnection(
  { person, channel }: Scope,
  id: string,
  { work, db }: CallContext,
): ReturnType<typeof connectionIn> {
  const connection = await work.load(connections, id);
  const hidden =
    (person !== undefined && connection?.owner !== person) ||
    (channel !== undefined && !(await connectionsTo(db, channel)).includes(id));
  if (!connection || hidden) throw notFound('connection');
  return connection;
}
