import { seatsOf } from '@stagedoor/accounts';
import { connectionIn, ownConnection, type StandingEffect } from '@stagedoor/connections';
import { BrowserCallers, Catalogue, command, effect, Gate, type CallContext } from '@stagedoor/gate';
import { Journal, newId } from '@stagedoor/journal';
import { HOUR, Id, later, Refusal } from '@stagedoor/kernel';
import { Column, Entity, LessThan, MoreThan, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { Moment } from '../audit/audit.operations';
import { Deeds, irreversibleDeeds, Item, itemOf, keyOf, outlineOf } from './outline';
import { Planner, type Asked, type Change } from './planner';
import { UndoFinished, undos, UndoStarted } from './undo.events';

/** What a person was shown, so that no more than that is undone. */
@Entity('undo_previews')
export class PreviewRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') connection!: string;
  @Column('timestamptz') since!: Date;
  /** Each thing that was to be undone, by a key that changes when it is touched. */
  @Column('jsonb') keys!: string[];
  @Column('timestamptz') at!: Date;
}

const MOVED = 'It has changed since the preview.';

const SHARED = 'Someone else has timed this viewer out or banned them too.';

function askedBy(connection: string, since: Date, { seats, person }: CallContext): Asked {
  return { connection, since, person, authority: { seats } };
}

const preview = command({
  name: 'undo_preview',
  title: 'Preview an undo',
  summary:
    'Sort all that one of your connections changed, ever or since a time, by what undo_apply would do with it.',
  input: z.strictObject({ connection: Id, since: Moment.optional() }),
  output: z.object({
    id: z.string().describe('For undo_apply, within an hour.'),
    willUndo: z.array(Item),
    kept: z.array(Item).describe('Changed by someone since.'),
    notAllowed: z.array(Item).describe('Your present rights do not cover these.'),
    cannotUndo: Deeds,
  }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, since = new Date(0) }, context) {
    const { work } = context;
    await ownConnection(work, connection);
    const asked = askedBy(connection, since, context);
    const { groups, effects } = await outlineOf(asked, context);
    const [free, lifts] = [
      groups.flat().filter(({ hold }) => !hold),
      effects.filter(({ obstacle, shared }) => !obstacle && !shared),
    ];
    const held = (why: string): Item[] =>
      groups
        .flat()
        .flatMap((change) => (change.hold?.why === why ? [itemOf(change, asked, change.hold.reason)] : []));

    const row = {
      id: newId(),
      connection,
      since,
      at: work.now,
      keys: [...free.map(keyOf), ...lifts.map(({ id }) => id)],
    };
    work.write((db) => db.delete(PreviewRow, { at: LessThan(later(work.now, -HOUR)) }));
    work.write((db) => db.insert(PreviewRow, row));
    return {
      id: row.id,
      willUndo: [...free, ...lifts].map((one) => itemOf(one, asked)),
      kept: [
        ...held('touched'),
        ...effects.filter(({ shared }) => shared).map((one) => itemOf(one, asked, SHARED)),
      ],
      notAllowed: [
        ...held('refused'),
        ...effects.flatMap((one) =>
          one.obstacle && !one.shared ? [itemOf(one, asked, one.obstacle.message)] : [],
        ),
      ],
      cannotUndo: await irreversibleDeeds(asked, context),
    };
  },
});

/** Decides again inside the fence, on the person's role as it is at this instant. */
function undoGroup(group: readonly Change[], asked: Asked, { use, call }: CallContext): Promise<void> {
  const { person } = asked;
  return use(Journal).transact(async (work) => {
    const channel = group[0]?.channel ?? '';
    work.attribute({ actor: { kind: 'person' }, person, channel });
    const authority = { seats: await seatsOf(work, person, [channel]) };
    for (const { kind, id, fingerprint } of group) {
      const change = await use(Planner).changeTo(work, kind, id, { ...asked, authority });
      if (change?.fingerprint !== fingerprint || change.hold)
        throw new Refusal('conflict', change?.hold?.reason ?? MOVED);
      await kind.restore(work, id, change.target);
    }
  }, call);
}

async function lift(
  { operation, input, channel }: StandingEffect,
  { use, browser }: CallContext,
): Promise<void> {
  const caller = await use(BrowserCallers).find(browser);
  if (caller.kind !== 'person') throw new Refusal('sign_in_required', 'You were signed out meanwhile.');
  await use(Gate).call(use(Catalogue).get(operation), { ...input, channel }, caller);
}

const apply = effect({
  name: 'undo_apply',
  title: 'Undo an app’s changes',
  summary:
    'Undo what a preview said would be undone, with your present rights. What has moved since is left, and reported.',
  input: z.strictObject({ connection: Id, preview: Id.describe('The id that undo_preview returned.') }),
  output: z.object({
    undone: z.array(Item),
    moved: z.array(Item).describe('Changed or added since the preview, and left as they are.'),
    refused: z.array(Item).describe('Tried, and not done.'),
  }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, preview: id }, context) {
    const {
      db,
      use,
      person,
      call,
      work: { now },
    } = context;
    const record = (event: ReturnType<typeof UndoStarted | typeof UndoFinished>): Promise<unknown> =>
      use(Journal).transact((work) => {
        work.attribute({ actor: { kind: 'person' }, person, connection });
        return work.change(undos, connection, () => [event]);
      }, call);
    const shown = await db.findOneBy(PreviewRow, { id, connection, at: MoreThan(later(now, -HOUR)) });
    if (!shown || (await use(Journal).transact((work) => connectionIn(work, connection))).owner !== person)
      throw new Refusal(
        'not_found',
        'There is no such preview for this connection. One lasts an hour: ask for another.',
      );

    const asked = askedBy(connection, shown.since, context);
    await record(UndoStarted({ since: shown.since.toISOString() }));
    const { groups, effects } = await outlineOf(asked, context);
    const receipt = { undone: [] as Item[], moved: [] as Item[], refused: [] as Item[] };
    const attempt = async (
      things: readonly (Change | StandingEffect)[],
      act: () => Promise<void>,
    ): Promise<void> => {
      try {
        await act();
        receipt.undone.push(...things.map((one) => itemOf(one, asked)));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        receipt.refused.push(...things.map((one) => itemOf(one, asked, error.message)));
      }
    };

    const [keys, ids] = [new Set(shown.keys), new Set(shown.keys.map((key) => key.split(' ')[0]))];
    for (const group of groups) {
      if (group.every((change) => !change.hold && keys.has(keyOf(change))))
        await attempt(group, () => undoGroup(group, asked, context));
      else
        for (const change of group.filter(({ id: one, hold }) => ids.has(one) || !hold))
          receipt[change.hold?.why === 'refused' ? 'refused' : 'moved'].push(
            itemOf(change, asked, change.hold?.reason ?? MOVED),
          );
    }
    for (const one of effects) {
      if (keys.has(one.id) && !one.shared) await attempt([one], () => lift(one, context));
      else if (ids.has(one.id.split(' ')[0]) || !(one.obstacle ?? one.shared))
        receipt.moved.push(itemOf(one, asked, MOVED));
    }
    await record(
      UndoFinished({ undone: receipt.undone.length, left: receipt.moved.length + receipt.refused.length }),
    );
    return receipt;
  },
});

export const undoOperations = [preview, apply];
