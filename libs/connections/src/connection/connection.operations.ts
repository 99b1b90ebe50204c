import { seatsOf, Sessions } from '@stagedoor/accounts';
import { command, findChannel, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { ChannelRef, Id, listOf, notFound, Nothing, paging, toPage } from '@stagedoor/kernel';
import { IsNull, MoreThan, Not } from 'typeorm';
import { z } from 'zod';
import { endConnection } from '../oauth/records';
import { ownConnection } from './authority';
import { connections, revoke, switchWrite } from './connection';
import { ConnectionSummary, summarise } from './connection.summary';
import { ConnectionRow } from './connection.view';

export const listConnections = query({
  name: 'connection_list',
  title: 'List connected apps',
  summary: 'List your live connections or, with `ended`, those that have ended.',
  input: z.strictObject({ ended: z.boolean().default(false), ...paging }),
  output: listOf(ConnectionSummary),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ ended, ...page }, context) {
    const { db, person, work } = context;
    const which = ended ? { ending: Not(IsNull()) } : { ending: IsNull(), endsAt: MoreThan(work.now) };
    const { items, next } = toPage(
      await db.find(ConnectionRow, olderThan(page, { person, ...which })),
      page.limit,
    );
    return { items: await Promise.all(items.map((row) => summarise(row, context))), next };
  },
});

export const getConnection = query({
  name: 'connection_get',
  title: 'Show a connection',
  summary: 'Show one of your connections, live or ended.',
  input: z.strictObject({ connection: Id }),
  output: ConnectionSummary,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection }, context) {
    const row = await context.db.findOneBy(ConnectionRow, { id: connection, person: context.person });
    if (!row) throw notFound('connection');
    return summarise(row, context);
  },
});

export const setWrite = command({
  name: 'connection_set_write',
  title: 'Switch Write & change',
  summary:
    'Let a connection write in a channel, or stop it. Widening a high-risk one needs `identity_confirm`.',
  input: z.strictObject({ connection: Id, channel: ChannelRef, write: z.boolean() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection: id, channel: named, write }, { work, use, browser, person }) {
    const before = await ownConnection(work, id);
    const selected = before.channels.map((one) => one.id);
    const channel = findChannel(await seatsOf(work, person, selected), named) ?? named;
    work.attribute({ channel });
    const changed = (await work.change(connections, id, switchWrite(channel, write))) !== before;
    if (changed && write && before.highRisk) await use(Sessions).requireConfirmation(browser);
    return {};
  },
});

export const disconnect = command({
  name: 'connection_disconnect',
  title: 'Disconnect an app',
  summary:
    'End a connection at once. What it left running is switched off, apart from what you keep as your own.',
  input: z.strictObject({
    connection: Id,
    switchOffAutomations: z.boolean().default(true),
    uninstallExtensions: z.boolean().default(false),
    keep: z
      .array(Id)
      .max(10_000)
      .default([])
      .describe('Ids from `connection_leftovers` to keep all the same.'),
  }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, switchOffAutomations, uninstallExtensions, keep }, { work }) {
    await ownConnection(work, connection);
    const kinds = [
      ...(switchOffAutomations ? [] : ['automation']),
      ...(uninstallExtensions ? [] : ['extension']),
    ];
    await endConnection(work, connection, revoke('disconnected', { kinds, ids: keep }));
    return {};
  },
});
