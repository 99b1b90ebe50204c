import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const UndoStarted = event(
  'UndoStarted',
  'A person began to undo an app’s changes since a time. The compensating events have its call id.',
  { since: z.string() },
);
export const UndoFinished = event('UndoFinished', 'An undo came to its end.', {
  undone: z.int(),
  left: z.int(),
});

const events = [UndoStarted, UndoFinished];

/** For each undo of a connection's changes, by its call id, the time from which it went. */
export type Undos = ReadonlyMap<string, Date>;

/** One stream for each connection, under its id. */
export const undos: Decider<Undos, EventOf<typeof events>> = {
  name: 'undo',
  events,
  evolve: (before, { type, data, call }) =>
    type === 'UndoStarted' ? new Map(before).set(call, new Date(data.since)) : before,
};
