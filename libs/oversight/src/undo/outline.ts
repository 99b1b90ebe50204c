import { Undoing, type StandingEffect } from '@stagedoor/connections';
import { Catalogue, type CallContext } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { checkAccess, demandOf, type Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Planner, type Asked, type Change } from './planner';

export const Item = z.object({
  noun: z.string(),
  name: z.string(),
  channelName: z.string().nullable(),
  action: z.enum(['remove', 'bring_back', 'revert', 'lift']),
  reason: z.string().nullable().describe('Why it stays, if it does.'),
});
export type Item = z.output<typeof Item>;

export const Deeds = z.array(z.object({ tool: z.string(), title: z.string(), count: z.int() }));

/** All that undo would do at this moment. */
interface Outline {
  readonly groups: Change[][];
  readonly effects: (StandingEffect & { obstacle: Refusal | undefined })[];
}

export const keyOf = ({ id, fingerprint }: Change): string => `${id} ${fingerprint}`;

export async function outlineOf(asked: Asked, { use }: CallContext): Promise<Outline> {
  const groups = await use(Journal).transact((work) => {
    work.attribute({ person: asked.person });
    return use(Planner).plan(work, asked);
  });
  const standing = (
    await Promise.all(use(Undoing).effects.map((list) => list(asked.connection, asked.since)))
  ).flat();
  return {
    groups,
    effects: standing.map((effect) => ({
      ...effect,
      obstacle: checkAccess(asked.authority, demandOf(use(Catalogue).get(effect.operation), effect.channel)),
    })),
  };
}

/** Someone who has left a channel learns nothing of what is in it now. */
export function itemOf(
  thing: Change | StandingEffect,
  { authority }: Asked,
  reason: string | null = null,
): Item {
  const channelName = authority.seats.find(({ channel }) => channel === thing.channel)?.name ?? null;
  const what =
    'kind' in thing
      ? { noun: thing.kind.noun, action: thing.action }
      : { noun: thing.noun, action: 'lift' as const };
  return channelName === null
    ? {
        ...what,
        channelName,
        name: '(in a channel that you have left)',
        reason: 'You are no longer a member there.',
      }
    : { ...what, channelName, name: thing.name, reason };
}

/** The calls and effects that were allowed, and that nothing can take back. A source's tool counts unless it only reads. */
export async function irreversibleDeeds(
  { connection, since }: Asked,
  { db, use }: CallContext,
): Promise<z.output<typeof Deeds>> {
  const rows = await db.query<{ tool: string; count: number; reads: boolean }[]>(
    `SELECT data ->> 'tool' AS tool, count(*)::integer AS count, bool_and(data -> 'rights' ? 'sources:read') AS reads FROM activity
     WHERE connection = $1 AND at >= $2 AND type IN ('CallAnswered', 'EffectStarted') AND actor ->> 'kind' <> 'person'
     GROUP BY 1 ORDER BY 2 DESC, 1`,
    [connection, since],
  );
  return rows.flatMap(({ tool, count, reads }) => {
    const operation = use(Catalogue).find(tool);
    return (operation ? operation.undo === 'never' : !reads)
      ? [{ tool, count, title: operation?.title ?? `Call ${tool}` }]
      : [];
  });
}
