import { Injectable } from '@nestjs/common';
import { Undoing, type UndoableKind } from '@stagedoor/connections';
import { Journal, stateAfter, type Work } from '@stagedoor/journal';
import type { Authority } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { reckon } from './reckoning';
import { undos } from './undo.events';

/** What undo would do with one thing that the app touched. */
export interface Change {
  readonly kind: UndoableKind;
  readonly id: string;
  readonly name: string;
  readonly channel: string;
  readonly fingerprint: number;
  readonly target: unknown;
  readonly action: 'remove' | 'bring_back' | 'revert';
  /** The calls in which the app changed it. */
  readonly calls: readonly string[];
  /** Why it stays, if it does. */
  hold?: { readonly why: 'touched' | 'refused'; readonly reason: string };
}

export interface Asked {
  readonly connection: string;
  readonly since: Date;
  readonly person: string;
  readonly authority: Authority;
}

const TOUCHED = { why: 'touched', reason: 'Someone has changed it since.' } as const;

@Injectable()
export class Planner {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly undoing: Undoing,
  ) {}

  /** In groups that are undone together or not at all. */
  async plan(work: Work, asked: Asked): Promise<Change[][]> {
    const streams = await this.database.query<{ stream: string }[]>(
      `SELECT DISTINCT stream FROM events WHERE connection = $1 AND at >= $2 AND actor ->> 'kind' = 'app' ORDER BY stream`,
      [asked.connection, asked.since],
    );
    const changes: Change[] = [];
    for (const [name = '', id = ''] of streams.map(({ stream }) => stream.split(':'))) {
      const kind = this.undoing.kinds.get(name);
      const change = kind && (await this.changeTo(work, kind, id, asked));
      if (change) changes.push(change);
    }

    const groups = grouped(changes);
    for (const group of groups) holdTogether(group);
    for (const change of changes) await this.holdIfInUse(work, change, changes);
    for (const group of groups) holdTogether(group);
    return groups;
  }

  /** Nothing, if there is nothing to undo. The work is fenced on the thing before its history is read. */
  async changeTo(
    work: Work,
    kind: UndoableKind,
    id: string,
    { connection, since, authority }: Asked,
  ): Promise<Change | undefined> {
    const present = await work.load(kind.decider, id);
    const history = await this.journal.past().historyOf(kind.decider, id);
    const { pending, overtaken, fingerprint } = reckon(
      history,
      connection,
      since,
      (await work.load(undos, connection)) ?? new Map(),
    );
    const [first = overtaken[0]] = pending;
    if (!first) return undefined;

    const earlier = stateAfter(kind.decider, history.slice(0, history.indexOf(first)));
    const target = earlier !== undefined && kind.exists(earlier) ? earlier : undefined;
    const exists = kind.exists(present);
    if (target === undefined ? !exists : exists && (await kind.isAs(present, target, work))) return undefined;

    const action = target === undefined ? 'remove' : exists ? 'revert' : 'bring_back';
    const obstacle =
      pending.length > 0 ? await kind.obstacle(work, id, present, target, authority) : undefined;
    return {
      kind,
      id,
      fingerprint,
      target,
      action,
      name: kind.nameOf(exists ? present : target),
      channel: first.channel ?? '',
      calls: (pending.length > 0 ? pending : overtaken).map(({ call }) => call),
      hold: pending.length === 0 ? TOUCHED : obstacle && { why: 'refused', reason: obstacle.message },
    };
  }

  /** Removing it would change something that stays, such as an overlay that a person has put it on or arranged. */
  private async holdIfInUse(work: Work, change: Change, all: readonly Change[]): Promise<void> {
    const { kind, id, action, hold } = change;
    const holders =
      action === 'remove' && !hold
        ? await kind.heldBy?.(work, id, await work.load(kind.decider, id))
        : undefined;
    const letsGo = (holder: string): boolean =>
      all.some(
        (other) =>
          other.id === holder &&
          !other.hold &&
          (other.target === undefined || !other.kind.holds?.(other.target).includes(id)),
      );
    if (holders?.some((holder) => !letsGo(holder)))
      change.hold = { why: 'touched', reason: 'It is on an overlay that someone has changed since.' };
  }
}

function grouped(changes: readonly Change[]): Change[][] {
  const rest = new Set(changes.filter(({ kind }) => !kind.bindsParts));
  const wholes = changes
    .filter(({ kind }) => kind.bindsParts)
    .map((whole) => [
      whole,
      ...[...rest].filter(
        (part) => part.calls.some((call) => whole.calls.includes(call)) && rest.delete(part),
      ),
    ]);
  return [...wholes, ...[...rest].map((change) => [change])];
}

function holdTogether(group: readonly Change[]): void {
  const held = group.find(({ hold }) => hold);
  for (const change of group)
    change.hold ??= held?.hold && {
      why: held.hold.why,
      reason: `It goes with the ${held.kind.noun} “${held.name}”, which stays.`,
    };
}
