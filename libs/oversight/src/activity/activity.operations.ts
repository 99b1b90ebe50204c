import { ownConnection } from '@stagedoor/connections';
import { query, type CallContext } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, paging, toPage, type Page } from '@stagedoor/kernel';
import { z } from 'zod';
import { EntryId, EntrySearch, type Filter } from '../audit/entries';
import { Entry, Narrator } from '../audit/narrator';
import { scopeOf } from '../audit/scope';
import { OUTCOMES } from './outcome';

const Call = Entry.pick({
  id: true,
  at: true,
  title: true,
  code: true,
  by: true,
  automation: true,
  channel: true,
  channelName: true,
}).extend({ tool: z.string(), outcome: z.enum(OUTCOMES) });

const page = { limit: paging.limit, after: EntryId.optional().describe('The `next` of the previous page.') };

const ACTORS = {
  app: ['app'],
  automation: ['automation', 'bot'],
  bot: ['bot'],
  any: ['app', 'automation', 'bot'],
};

async function callsOf(
  filter: Filter,
  limit: number,
  context: CallContext,
): Promise<Page<Entry & z.output<typeof Call>>> {
  const scope = { person: context.person };
  const { items, next } = toPage(await new EntrySearch(context.db, scope, filter).first(limit + 1), limit);
  return {
    items: (await new Narrator(scope, context).tellAll(items)) as (Entry & z.output<typeof Call>)[],
    next,
  };
}

const listActivity = query({
  name: 'activity_list',
  title: 'List activity',
  summary:
    'List the calls of your apps and the effects of their and your automations and bot rules, newest first.',
  input: z.strictObject({
    connection: Id.optional(),
    channel: ChannelRef.optional(),
    by: z.enum(['app', 'automation', 'bot']).optional().describe('`automation` includes the bot’s rules.'),
    ...page,
  }),
  output: listOf(Call.extend({ connection: Entry.shape.connection, appName: Entry.shape.appName })),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, channel: named, by, limit, after }, context) {
    const { channel } = scopeOf({ view: 'mine', channel: named }, context);
    if (connection !== undefined) await ownConnection(context.work, connection);
    return callsOf(
      {
        channel,
        after,
        actors: ACTORS[by ?? 'any'],
        connections: connection === undefined ? undefined : [connection],
      },
      limit,
      context,
    );
  },
});

const listOwnActivity = query({
  name: 'own_activity',
  title: 'List its own activity',
  summary:
    'List your own calls on this connection, and the effects of what you left running, newest first, each with its outcome.',
  input: z.strictObject(page),
  output: listOf(Call),
  guard: 'no-channel',
  callers: ['app'],
  handle: ({ limit, after }, context) =>
    callsOf(
      { after, actors: ACTORS.any, connections: [context.work.origin.connection ?? ''] },
      limit,
      context,
    ),
});

export const activityOperations = [listActivity, listOwnActivity];
