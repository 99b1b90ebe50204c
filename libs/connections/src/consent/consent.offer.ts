import { Catalogue, type CallContext } from '@stagedoor/gate';
import { ALL_GROUPS, channelNotFound, GROUPS, obstacleToApps, Time, type Seat } from '@stagedoor/kernel';
import { z } from 'zod';
import { appIn } from '../app/app';
import { LIFETIMES } from '../connection/connection.rules';
import { AppIdentity, GroupSummary, identityOf, obstacleInWords } from '../connection/connection.summary';
import { ConnectionRow, liveAt } from '../connection/connection.view';
import type { ConsentRequest } from './consent-requests';
import { SourceDirectory, SourceOnOffer } from './source-directory';

const Tool = z.object({ name: z.string(), title: z.string() });
const Lifetime = z.object({ days: z.int(), idleDays: z.int() });

export const ConsentOffer = AppIdentity.extend({
  blocked: z.boolean().describe('Whether an admin has blocked the app.'),
  channels: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      role: z.string(),
      own: z.boolean(),
      sources: z.array(SourceOnOffer),
      obstacle: z.string().nullable().describe('Why no app may be connected to it, if so.'),
    }),
  ),
  groups: z.array(GroupSummary.extend({ requested: z.boolean(), tools: z.array(Tool) })),
  alwaysTools: z.array(Tool).describe('The tools that every connection has.'),
  lifetimes: z.object({ ordinary: Lifetime, highRisk: Lifetime }),
  existing: z
    .array(z.object({ id: z.string(), connectedAt: Time }))
    .describe('Your live connections to this app.'),
});

/** What the consent page shows. A group that unlocks no tool is left out. */
export async function offer(
  request: ConsentRequest,
  { work, db, use, person, seats }: CallContext,
): Promise<z.input<typeof ConsentOffer>> {
  const sources = await Promise.all(seats.map((seat) => use(SourceDirectory).offeredIn(work, seat)));
  const tools = use(Catalogue).openTo('app');
  const unlockedBy = (rights: readonly string[]): z.input<typeof Tool>[] => [
    ...tools.filter(({ guard }) => typeof guard === 'object' && rights.includes(guard.permission)),
    ...sources
      .flat()
      .flatMap((source) => source.tools)
      .filter(({ right }) => rights.includes(right)),
  ];
  const where = { person, app: request.app, ...liveAt(work.now) };
  const existing = await db.find(ConnectionRow, { where, order: { id: 'DESC' }, take: 100 });
  return {
    ...(await identityOf(work, request)),
    blocked: (await appIn(work, request.app)).blocked,
    channels: seats
      .map((seat, index) => ({
        sources: sources[index] ?? [],
        id: seat.channel,
        name: seat.name,
        role: seat.role.title,
        own: seat.role.rights.includes('channel:own'),
        obstacle: obstacleInWords(seat),
      }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    groups: ALL_GROUPS.map((name) => ({
      ...GROUPS[name],
      name,
      requested: request.scopes.includes(name),
      tools: unlockedBy(GROUPS[name].rights),
    })).filter((group) => group.tools.length > 0),
    alwaysTools: tools.filter(({ guard }) => guard === 'no-channel'),
    lifetimes: LIFETIMES,
    existing: existing.map(({ id, connectedAt }) => ({ id, connectedAt: connectedAt.toISOString() })),
  };
}

export function requireEligible(seats: readonly Seat[], id: string): void {
  const seat = seats.find(({ channel }) => channel === id);
  const obstacle = seat ? obstacleToApps(seat) : channelNotFound(false);
  if (obstacle) throw obstacle;
}
