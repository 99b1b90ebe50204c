import { Sessions } from '@stagedoor/accounts';
import { command, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { Id, listOf, notFound, Nothing, paging, toPage } from '@stagedoor/kernel';
import { IsNull, Not } from 'typeorm';
import { z } from 'zod';
import { endConnection } from '../ending/end-connection';
import { Incidents } from '../ending/incidents';
import { clearAway } from '../leftovers/clearing';
import { isRunningKind } from '../leftovers/leftover';
import { Leftovers } from '../leftovers/leftovers';
import { ownConnection, standing } from './authority';
import { distrust, revoke } from './connection.rules';
import { ConnectionSummary, summarise } from './connection.summary';
import { ConnectionRow, liveAt } from './connection.view';

const listConnections = query({
  name: 'connection_list',
  title: 'List connected apps',
  summary: 'List your live connections or, with `ended`, those that have ended.',
  input: z.strictObject({ ended: z.boolean().default(false), ...paging }),
  output: listOf(ConnectionSummary),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ ended, ...page }, context) {
    const { db, person, work } = context;
    const which = ended ? { ending: Not(IsNull()) } : liveAt(work.now);
    const { items, next } = toPage(
      await db.find(ConnectionRow, olderThan(page, { person, ...which })),
      page.limit,
    );
    const summaries: z.input<typeof ConnectionSummary>[] = [];
    for (const row of items) {
      if (ended || (await standing(work, row.id))) summaries.push(await summarise(row, context));
    }
    return { items: summaries, next };
  },
});

const getConnection = query({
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

const disconnect = command({
  name: 'connection_disconnect',
  title: 'Disconnect an app',
  summary:
    'End a connection at once. What it left running is switched off, apart from what you keep as your own, where your role allows that.',
  input: z.strictObject({
    connection: Id,
    switchOffAutomations: z.boolean().default(true).describe('Its bot rules go with them.'),
    uninstallExtensions: z.boolean().default(false),
    rotateUrls: z
      .boolean()
      .default(false)
      .describe('Whether the overlay URLs that it was given stop working.'),
    clear: z
      .array(Id)
      .max(1000)
      .default([])
      .describe('Ids of URLs to rotate and extensions to uninstall all the same.'),
    keep: z
      .array(Id)
      .max(10_000)
      .default([])
      .describe('Ids from `connection_leftovers` to keep all the same.'),
  }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, switchOffAutomations, uninstallExtensions, rotateUrls, keep, clear }, context) {
    const { work, use, seats } = context;
    const leftovers = use(Leftovers);
    await ownConnection(work, connection);
    const all =
      uninstallExtensions || rotateUrls || !switchOffAutomations ? await leftovers.all(connection) : [];
    const wanted = [...(await leftovers.pick(connection, keep)), ...(switchOffAutomations ? [] : all)].filter(
      isRunningKind,
    );
    const unwanted = all.filter(
      ({ id, kind }) => !clear.includes(id) && (kind === 'extension' ? uninstallExtensions : rotateUrls),
    );
    await clearAway([...(await leftovers.pick(connection, [...new Set(clear)])), ...unwanted], context);

    const kept = new Set<string>();
    const authority = { seats };
    for (const leftover of wanted) {
      if (!(await leftovers.runningKindOf(leftover).obstacleToAdopting(work, leftover.id, authority)))
        kept.add(leftover.id);
    }
    await endConnection(work, connection, revoke('disconnected', { keep: [...kept] }));
    return {};
  },
});

const disown = command({
  name: 'connection_disown',
  title: 'This wasn’t me',
  summary:
    'End all of your connections to this connection’s app, stop what they left, even what you kept at a disconnect, and sign your other devices out.',
  input: z.strictObject({ connection: Id }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection }, { work, db, use, person, browser }) {
    const { app } = await ownConnection(work, connection);
    for (const row of await db.findBy(ConnectionRow, { person, app })) {
      if (row.id !== connection && !(await use(Incidents).leftAnything(row))) continue;
      work.attribute({ connection: row.id });
      await endConnection(work, row.id, distrust('disowned', work.call));
    }
    use(Sessions).endOthers(work, browser, person);
    return {};
  },
});

export const connectionOperations = [listConnections, getConnection, disconnect, disown];
