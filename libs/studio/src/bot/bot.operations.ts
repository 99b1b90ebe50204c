import { change, keep, remove, setEnabled, SponsoredSummary } from '@stagedoor/connections';
import { command, query, type CallContext } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, Name, Nothing, paging } from '@stagedoor/kernel';
import { z } from 'zod';

import { kindOf, needsOf, RuleSettings } from './kinds/rule-kinds';
import { lackOfRoom } from './room';
import { botRules, BotStateRow, EDITING as guard, MOST_RULES, RuleStore, settingsOf } from './rule-store';

const which = { channel: ChannelRef, rule: Id.describe('The id of a rule.') };

const ITS_RIGHTS =
  'The rights that the rule acts with: `chat:send` to post, `events:read` to answer events, and `chat:delete`, `chat:timeout` or `chat:ban`.';

/** Refuses a rule for which the channel's other rules leave no room. */
async function requireRoom(
  settings: RuleSettings,
  channel: string,
  context: CallContext,
  own?: string,
): Promise<void> {
  const { items } = await context.use(RuleStore).page(context, channel, { limit: MOST_RULES });
  const others = items
    .filter(({ id }) => id !== own)
    .map(({ thing }) => ({ name: thing.name, other: settingsOf(thing) }));
  const refusal = lackOfRoom(settings, others);
  if (refusal) throw refusal;
}

/** Refuses unless the caller holds the rights that the rule acts with. */
async function demandRightsOf(
  channel: string,
  id: string,
  { work, use, demand }: CallContext,
): Promise<void> {
  demand(needsOf(settingsOf(await use(RuleStore).in(work, channel, id))));
}

const listRules = query({
  name: 'bot_rule_list',
  title: 'List the bot’s rules',
  summary:
    'List the commands, timed messages, event replies and filters of a channel’s bot, with their settings, newest first.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    SponsoredSummary.extend({
      settings: RuleSettings,
      problem: z.string().nullable().describe('Why its latest deed failed, if it did.'),
    }),
  ),
  guard: { permission: 'bot:read', feature: 'feature:bot' },
  callers: ['person', 'app'],
  async handle({ channel, ...paged }, context) {
    const { work, db, use } = context;
    const { items: found, next } = await use(RuleStore).page(context, channel, paged);
    const states = await db.findBy(BotStateRow, { channel });
    const items = [];
    for (const { id, thing } of found) {
      const problem = states.find(({ rule }) => rule === id)?.problem ?? null;
      items.push({
        ...(await use(RuleStore).summarise(work, id, thing)),
        settings: settingsOf(thing),
        problem,
      });
    }
    return { items, next };
  },
});

const createRule = command({
  name: 'bot_rule_create',
  title: 'Add a rule to the bot',
  summary:
    'Add a command, a timed message, an event reply or a filter, switched on. It keeps acting after this conversation, until it is switched off or your connection ends.',
  input: z.strictObject({ channel: ChannelRef, name: Name.optional(), settings: RuleSettings }),
  output: z.object({ id: z.string() }),
  guard,
  guardNote: ITS_RIGHTS,
  alsoNeeds: ({ settings }) => needsOf(settings),
  callers: ['person', 'app'],
  undo: 'restored',
  async handle({ channel, settings, name = kindOf(settings).nameOf(settings) }, context) {
    await requireRoom(settings, channel, context);
    return { id: await context.use(RuleStore).add(context, channel, name, JSON.stringify(settings)) };
  },
});

const updateRule = command({
  name: 'bot_rule_update',
  title: 'Change a rule of the bot',
  summary:
    'Replace a rule’s name, or all of its settings. From then on it runs on your connection, and is switched off when that ends.',
  input: z.strictObject({ ...which, name: Name.optional(), settings: RuleSettings.optional() }),
  output: Nothing,
  guard,
  guardNote: ITS_RIGHTS,
  alsoNeeds: ({ settings }) => (settings ? needsOf(settings) : []),
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, rule: id, name, settings }, context) {
    const { work, use, demand } = context;
    const rule = await use(RuleStore).in(work, channel, id);
    const [before, after = before] = [settingsOf(rule), settings];
    demand(needsOf(after));
    await requireRoom(after, channel, context, id);
    const unnamed = rule.name === kindOf(before).nameOf(before);
    const changed = {
      name: name ?? (unnamed ? kindOf(after).nameOf(after) : undefined),
      content: JSON.stringify(after),
    };
    await use(RuleStore).apply(work, id, change(botRules, changed));
    return {};
  },
});

const switchRule = command({
  name: 'bot_rule_set_enabled',
  title: 'Switch a rule of the bot on or off',
  summary: 'Switch a command, a timed message, an event reply or a filter on or off.',
  input: z.strictObject({ ...which, enabled: z.boolean() }),
  output: Nothing,
  guard,
  guardNote: 'To switch it on, the rights that the rule acts with.',
  callers: ['person', 'app'],
  undo: 'restored',
  async handle({ channel, rule, enabled }, context) {
    await (enabled
      ? demandRightsOf(channel, rule, context)
      : context.use(RuleStore).in(context.work, channel, rule));
    await context.use(RuleStore).apply(context.work, rule, setEnabled(botRules, enabled));
    return {};
  },
});

const deleteRule = command({
  name: 'bot_rule_delete',
  title: 'Delete a rule of the bot',
  summary: 'Delete a command, a timed message, an event reply or a filter.',
  input: z.strictObject(which),
  output: Nothing,
  guard,
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, rule }, { work, use }) {
    await use(RuleStore).in(work, channel, rule);
    await use(RuleStore).apply(work, rule, remove(botRules));
    return {};
  },
});

const keepRule = command({
  name: 'bot_rule_keep',
  title: 'Keep a rule as mine',
  summary:
    'Make a rule your own, so that it outlives the apps that worked on it. One that a cascade stopped is switched on.',
  input: z.strictObject(which),
  output: Nothing,
  guard,
  guardNote: ITS_RIGHTS,
  callers: ['person'],
  async handle({ channel, rule }, context) {
    await demandRightsOf(channel, rule, context);
    await context.use(RuleStore).apply(context.work, rule, keep(botRules));
    return {};
  },
});

export const botOperations = [listRules, createRule, updateRule, switchRule, deleteRule, keepRule];
