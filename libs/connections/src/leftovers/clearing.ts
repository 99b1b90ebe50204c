import type { CallContext } from '@stagedoor/gate';
import type { Leftover } from './leftover';
import { Leftovers } from './leftovers';

/** Rotates URLs and uninstalls extensions as the acting person, and says which their role does not cover. */
export async function clearAway(
  offered: readonly Leftover[],
  { work, use, seats }: CallContext,
): Promise<{ cleared: number; refused: { id: string; reason: string }[] }> {
  const { origin } = work;
  const authority = { seats };
  const standing = offered.filter(({ state }) => state === 'standing');
  const refused = [];
  for (const leftover of standing) {
    // Without the connection, or what the person does here would read as the app's doing.
    work.attribute({ connection: null, channel: leftover.channel });
    const kind = use(Leftovers).standingKindOf(leftover);
    const obstacle = await kind.obstacleToClearing(work, leftover, authority);
    if (obstacle) refused.push({ id: leftover.id, reason: obstacle.message });
    else await kind.clear(work, leftover.id);
  }
  work.attribute(origin);
  return { cleared: standing.length - refused.length, refused };
}
