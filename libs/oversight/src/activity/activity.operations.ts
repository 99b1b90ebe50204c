import { connections, ownConnection } from '@stagedoor/connections';
import { Catalogue, findChannel, query } from '@stagedoor/gate';
import { channelNotFound, ChannelRef, Id, listOf, paging, Time, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { findCalls, outcomeOf, OUTCOMES } from './calls';

const Caller = z.enum(['app', 'automation', 'bot']);

const Activity = z.object({
  id: z.string(),
  at: Time,
  tool: z.string(),
  title: z.string().nullable().describe('The tool’s title, unless the app made the tool up.'),
  outcome: z.enum(OUTCOMES),
  code: z.string().nullable().describe('Why it was refused.'),
  by: Caller.describe('The app itself, an automation or a rule of the bot.'),
  automation: z.string().nullable(),
  connection: z.string().nullable(),
  appName: z.string().nullable(),
  channel: z.string().nullable(),
  channelName: z.string().nullable(),
});

export const listActivity = query({
  name: 'activity_list',
  title: 'List activity',
  summary:
    'List the calls of your apps and the effects of their and your automations and bot rules, newest first.',
  input: z.strictObject({
    connection: Id.optional(),
    channel: ChannelRef.optional(),
    by: Caller.optional().describe('`automation` includes the bot’s rules.'),
    limit: paging.limit,
    after: paging.after.refine((after = '1') => /^\d{1,18}$/.test(after), 'must be the `next` of a page'),
  }),
  output: listOf(Activity),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ channel: named, ...filter }, { work, db, use, person, authorities }) {
    const seats = authorities.flatMap((authority) => authority.seats);
    const channel = named === undefined ? undefined : findChannel(seats, named);
    if (named !== undefined && channel === undefined) throw channelNotFound(false);
    if (filter.connection !== undefined) await ownConnection(work, filter.connection);

    const { items: calls, next } = toPage(await findCalls(db, { ...filter, person, channel }), filter.limit);
    const items: z.input<typeof Activity>[] = [];
    for (const call of calls) {
      const connection = call.connection === null ? undefined : await work.load(connections, call.connection);
      items.push({
        ...call,
        at: call.at.toISOString(),
        title: use(Catalogue).find(call.tool)?.title ?? null,
        outcome: outcomeOf(call, work.now),
        appName: connection?.appName ?? null,
        channelName: seats.find((seat) => seat.channel === call.channel)?.name ?? null,
      });
    }
    return { items, next };
  },
});
