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

/** Something that is there at present, and the ids of what it uses. */
interface User {
  readonly id: string;
  readonly noun: string;
  readonly used: readonly string[];
}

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
    const users = await this.usersOf(work, changes);
    const held = (): number => changes.filter(({ hold }) => hold).length;
    // What stays may keep something else, and so on.
    for (let before = -1; before < held();) {
      before = held();
      for (const group of groups) holdTogether(group);
      for (const change of changes) holdIfInUse(change, users, changes);
    }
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
    const reason =
      pending.length === 0
        ? 'Someone has changed it since.'
        : await kind.reasonToKeep?.(work, id, target, connection);
    return {
      kind,
      id,
      fingerprint,
      target,
      action,
      name: kind.nameOf(exists ? present : target),
      channel: first.channel ?? '',
      calls: (pending.length > 0 ? pending : overtaken).map(({ call }) => call),
      hold:
        reason !== undefined
          ? { why: 'touched', reason }
          : obstacle && { why: 'refused', reason: obstacle.message },
    };
  }

  private async usersOf(work: Work, changes: readonly Change[]): Promise<User[]> {
    const users = [];
    for (const channel of new Set(
      changes.filter(({ action }) => action === 'remove').map((change) => change.channel),
    )) {
      for (const { uses, decider, noun } of this.undoing.kinds.values()) {
        if (!uses) continue;
        for (const id of await uses.idsIn(channel))
          users.push({ id, noun, used: uses.of(await work.load(decider, id)) });
      }
    }
    return users;
  }
}

/** Removing it would break something that stays: an overlay that it is on, or an automation that names it. */
function holdIfInUse(change: Change, users: readonly User[], all: readonly Change[]): void {
  if (change.action !== 'remove' || change.hold) return;
  const letsGo = ({ id }: User): boolean =>
    all.some(
      (other) =>
        other.id === id &&
        !other.hold &&
        (other.target === undefined || !other.kind.uses?.of(other.target).includes(change.id)),
    );
  const user = users.find((one) => one.used.includes(change.id) && !letsGo(one));
  if (user) change.hold = { why: 'touched', reason: `An ${user.noun} that stays uses it.` };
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
