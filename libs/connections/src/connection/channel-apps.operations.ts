import { channelIn, Notifier, personIn } from '@stagedoor/accounts';
import { command, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import {
  ChannelRef,
  GROUPS,
  Id,
  listOf,
  Nothing,
  obstacleToApps,
  pages,
  paging,
  Time,
  toPage,
} from '@stagedoor/kernel';
import { JsonContains } from 'typeorm';
import { z } from 'zod';
import { clearAway } from '../leftovers/clearing';
import { Leftovers } from '../leftovers/leftovers';
import { authorityOf, connectionIn } from './authority';
import { connections } from './connection';
import { putOut } from './connection.rules';
import { AppIdentity, GroupSummary, identityOf } from './connection.summary';
import { ConnectionRow, liveAt } from './connection.view';

const guard = { permission: 'apps:manage', feature: null } as const;

/** Nothing of the connection's other channels. */
const ChannelApp = AppIdentity.extend({
  id: z.string(),
  member: z.string().describe('The name of the person whose app it is.'),
  groups: z.array(GroupSummary),
  write: z.boolean(),
  reaches: z.boolean().describe('Whether the member’s role and the channel’s features let it in at present.'),
  connectedAt: Time,
});

const listChannelApps = query({
  name: 'channel_app_list',
  title: 'List a channel’s apps',
  summary: 'List every member’s live connections that have this channel.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(ChannelApp),
  guard,
  callers: ['person'],
  async handle({ channel, ...page }, { db, work }) {
    const where = { ...liveAt(work.now), channels: JsonContains([{ id: channel }]) };
    const rows = toPage(await db.find(ConnectionRow, olderThan(page, where)), page.limit);
    const items: z.input<typeof ChannelApp>[] = [];
    for (const row of rows.items) {
      const [seat] = (await authorityOf(work, row.id, channel)).seats;
      if (seat?.channel !== channel) continue;
      items.push({
        ...(await identityOf(work, row)),
        id: row.id,
        member: (await personIn(work, row.person)).name,
        groups: row.groups.map((name) => ({ name, ...GROUPS[name] })),
        write: row.channels.some(({ id, write }) => id === channel && write),
        reaches: !obstacleToApps(seat),
        connectedAt: row.connectedAt.toISOString(),
      });
    }
    return { items, next: rows.next };
  },
});

const putAppOut = command({
  name: 'channel_app_remove',
  title: 'Put an app out of a channel',
  summary:
    'Cut a member’s connection, and its automations, off from this channel for good. Its other channels stay.',
  input: z.strictObject({
    channel: ChannelRef,
    connection: Id,
    rotateUrls: z
      .boolean()
      .default(true)
      .describe('Whether the overlay URLs that it was given here stop working.'),
  }),
  output: Nothing,
  guard,
  callers: ['person'],
  async handle({ channel, connection: id, rotateUrls }, context) {
    const { work, use, person } = context;
    work.attribute({ connection: id });
    await work.change(connections, id, putOut(channel));
    const left = rotateUrls ? await use(Leftovers).all(id) : [];
    await clearAway(
      left.filter((one) => one.kind === 'overlay-url' && one.channel === channel),
      context,
    );
    const { owner, appName } = await connectionIn(work, id);
    if (owner === person) return {};
    await use(Notifier).tell(work, {
      to: owner,
      kind: 'channel_changed',
      title: `“${appName}” was put out of “${(await channelIn(work, channel)).name}”`,
      text: 'It no longer reaches that channel, and its automations there are blocked. Its other channels stay.',
      page: pages.connection(id),
    });
    return {};
  },
});

export const channelAppOperations = [listChannelApps, putAppOut];
