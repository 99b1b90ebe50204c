import { command, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import {
  ChannelEventType,
  ChannelRef,
  listOf,
  paging,
  Time,
  toPage,
  untrusted,
  UNTRUSTED_NOTE,
} from '@stagedoor/kernel';
import type { Happening } from '@stagedoor/platforms';
import { z } from 'zod';
import { PlatformName } from '../link/platforms';
import { EventLog, EventRow } from './event-log';

const AMOUNT = 'A subscription’s months, a gift’s subscriptions, a cheer’s bits or a raid’s viewers.';

const name = 'TestViewer';

/** A test's words are ours. Were they the caller's, the right to test would be a way to say anything in chat. */
const SAMPLES: Record<ChannelEventType, Partial<Happening>> = {
  follow: { name },
  subscription: { name, amount: 1, tier: 1, message: 'This is a test.' },
  gift: { name, amount: 5, tier: 1 },
  cheer: { name, amount: 100, message: 'This is a test.' },
  raid: { name, amount: 25 },
  online: {},
  offline: {},
};

const listEvents = query({
  name: 'event_list',
  title: 'List channel events',
  summary: `List follows, subscriptions, gifts, cheers, raids and the stream’s starts and ends, newest first. A bundle of gifts is one event. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, type: ChannelEventType.optional(), ...paging }),
  output: listOf(
    z.object({
      id: z.string(),
      type: ChannelEventType,
      platform: PlatformName,
      at: Time,
      amount: z.int().nullable().describe(AMOUNT),
      tier: z.int().nullable(),
      test: z.boolean(),
      untrusted: untrusted({
        name: z.string().nullable().describe('Null if anonymous.'),
        message: z.string().nullable(),
      }),
    }),
  ),
  guard: { permission: 'events:read', feature: 'feature:events' },
  callers: ['person', 'app'],
  async handle({ channel, type, ...page }, { db }) {
    const { items, next } = toPage(
      await db.find(EventRow, olderThan(page, { channel, ...(type && { type }) })),
      page.limit,
    );
    return {
      next,
      items: items.map((row: Readonly<EventRow>) => ({
        ...row,
        at: row.at.toISOString(),
        test: row.test !== null,
        untrusted: { name: row.name, message: row.message },
      })),
    };
  },
});

const fireTest = command({
  name: 'event_test',
  title: 'Fire a test event',
  summary:
    'Pretend that an event happened. It starts only the bot replies and automations that are set to react to tests. Any chat message that follows is really posted, with [Test] in front. Nobody is moderated, and a webhook is sent only if its node opts in.',
  input: z.strictObject({
    channel: ChannelRef,
    type: ChannelEventType,
    show_on_stream: z.boolean().default(false).describe('Whether what is seen or heard on stream acts too.'),
    amount: z.int().min(1).max(1_000_000).optional().describe(AMOUNT),
  }),
  output: z.object({ id: z.string() }),
  guard: { permission: 'events:create', feature: 'feature:events' },
  callers: ['person', 'app'],
  undo: 'never',
  handle({ channel, type, show_on_stream: showOnStream, amount }, { work, use, call }) {
    const sample = SAMPLES[type];
    const happening = { ...sample, id: call, type, amount: sample.amount && (amount ?? sample.amount) };
    const test = { showOnStream, connection: work.origin.connection };
    return { id: use(EventLog).add(work, { channel, platform: 'practice' }, happening, test) };
  },
});

export const eventOperations = [listEvents, fireTest];
