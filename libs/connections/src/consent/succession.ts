import type { CallContext } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { APPROVALS, notFound, rightsOf, type Grant, type GroupName } from '@stagedoor/kernel';
import { standing } from '../connection/authority';
import { connections } from '../connection/connection';
import { requireApproval, setPaused } from '../connection/connection.rules';
import { isRunningKind, type Leftover } from '../leftovers/leftover';
import { Leftovers } from '../leftovers/leftovers';

export interface Choice {
  readonly groups: readonly GroupName[];
  readonly channels: Grant['channels'];
  readonly replace: readonly string[];
}

/** An app does not get out of a pause, or of asking first, by having itself connected again. */
export async function inheritCaution(work: Work, heir: string, replace: readonly string[]): Promise<void> {
  const replaced = await Promise.all(replace.map((id) => standing(work, id)));
  const strictest = APPROVALS.findLast((approval) => replaced.some((old) => old?.approval === approval));
  await work.change(connections, heir, requireApproval(strictest ?? 'none'));
  await work.change(connections, heir, setPaused(replaced.some((old) => old?.paused)));
}

/** What runs on the connections that a consent replaces, and whether the new one would cover each. */
export async function inheritanceOf(
  app: string,
  { groups, channels, replace }: Choice,
  { work, use, person, seats }: CallContext,
): Promise<(Leftover & { from: string; covered: boolean })[]> {
  const leftovers = use(Leftovers);
  const heir = {
    seats,
    grant: { live: true, rights: rightsOf(groups), channels },
  };
  const inheritance = [];
  for (const from of new Set(replace)) {
    const old = await standing(work, from);
    if (old?.owner !== person || old.app !== app) throw notFound('live connection to this app');
    for (const leftover of (await leftovers.all(from)).filter(isRunningKind)) {
      if (!heir.seats.some(({ channel }) => channel === leftover.channel)) continue;
      const covered = !(await leftovers.runningKindOf(leftover).obstacle(work, leftover.id, heir));
      inheritance.push({ ...leftover, from, covered });
    }
  }
  return inheritance;
}
