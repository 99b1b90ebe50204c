import { channels } from '@stagedoor/accounts';
import { connections, SourceDirectory } from '@stagedoor/connections';
import { Catalogue, query, type CallContext } from '@stagedoor/gate';
import { EventCatalogue, Journal, type Recorded } from '@stagedoor/journal';
import { demandOf, Id, notFound, Refusal, Time, type Demand, type Grant } from '@stagedoor/kernel';
import { z } from 'zod';
import { FOR_PEOPLE, Moment } from '../audit/audit.operations';
import { entryIn } from '../audit/chain.operation';
import { EntryId, idOf, positionOf } from '../audit/entries';
import { Narrator } from '../audit/narrator';
import { requireConnection, scopeOf, viewing, type Scope } from '../audit/scope';
import { Lookback } from './verdicts';

const Cause = z.object({ id: z.string(), at: Time, type: z.string(), sentence: z.string() });

const Verdict = z.object({
  tool: z.string(),
  title: z.string(),
  allowed: z.boolean(),
  code: z.string().nullable(),
  message: z.string().nullable(),
  cause: z.string().nullable().describe('The id of one of the `causes`: the event that made it so.'),
});

/** What lies outside the view is said without who did it. */
async function tell(event: Recorded, scope: Scope, context: CallContext): Promise<z.output<typeof Cause>> {
  const { type, at } = event;
  const row = await entryIn(scope, idOf(event), context);
  const plain =
    context
      .use(EventCatalogue)
      .schemas.find((schema) => schema.type === type)
      ?.summary.replace(/\.$/, '') ?? type;
  return {
    id: idOf(event),
    at: at.toISOString(),
    type,
    sentence: row ? (await new Narrator(scope, context).tell(row)).sentence : plain,
  };
}

async function toolsIn(
  channel: string,
  sources: readonly string[],
  { work }: Lookback,
  { use }: CallContext,
): Promise<{ name: string; title: string; demand: Demand }[]> {
  const tools = use(Catalogue)
    .openTo('app')
    .filter(({ guard }) => typeof guard === 'object')
    .map((tool) => ({ name: tool.name, title: tool.title, demand: demandOf(tool, channel) }));
  for (const source of sources) {
    for (const { name, right } of await use(SourceDirectory).toolsOf(work, source)) {
      tools.push({
        name,
        title: name,
        demand: {
          channel,
          needs: [{ right, source }],
          feature: 'feature:sources',
          writes: right !== 'sources:read',
        },
      });
    }
  }
  return tools;
}

export const showAccessAt = query({
  name: 'audit_access_at',
  title: 'Show what an app could do at a moment',
  summary:
    'Run the access rule on the state as it was, and show each tool in each channel as allowed or refused, with the event that made it so. Rights that depend on a call’s input, rate limits and approvals are left aside.',
  input: z
    .strictObject({
      ...viewing,
      connection: Id,
      at: Moment.optional(),
      entry: EntryId.optional().describe('In place of a time: the instant of an entry.'),
    })
    .refine(({ at, entry }) => (at === undefined) !== (entry === undefined), 'needs either at or entry'),
  output: z.object({
    at: Time,
    channels: z.array(z.object({ id: z.string(), name: z.string(), tools: z.array(Verdict) })),
    causes: z.array(Cause),
  }),
  ...FOR_PEOPLE,
  async handle({ connection, at: time, entry = '', ...asked }, context) {
    const { work, use } = context;
    const { scope, channel: only } = scopeOf(asked, context);
    const { connectedAt, owner, addedAt } = await requireConnection(scope, connection, context);
    if (!time && !(await entryIn(scope, entry, context))) throw notFound('entry');
    const moment = time ? { at: time } : { at: positionOf(entry).at, before: positionOf(entry).seq };
    if (moment.at < connectedAt)
      throw new Refusal('invalid_input', `at: the app was connected only at ${connectedAt.toISOString()}.`);
    if (moment.at > work.now) throw new Refusal('invalid_input', 'at: that time has not come yet.');

    const history = await use(Journal).past().historyOf(connections, connection);
    const consented = (history[0]?.data.channels ?? []) as Grant['channels'];
    const picks = [
      ...consented,
      ...history.flatMap(({ data }) =>
        typeof data.source === 'string' ? [{ id: String(data.channel), sources: [data.source] }] : [],
      ),
    ];
    const [causes, shown] = [
      new Map<string, Recorded>(),
      [] as { id: string; name: string; tools: z.output<typeof Verdict>[] }[],
    ];
    for (const id of new Set(
      [...consented.map((one) => one.id), ...addedAt.keys()].filter((one) => one === (only ?? one)),
    )) {
      const lookback = await Lookback.at(use(Journal).past(), moment, connection, id);
      const then = await lookback.work.load(channels, id);
      const had = (await lookback.work.load(connections, connection))?.channels.some((one) => one.id === id);
      if (scope.channel !== undefined && !(had && then?.members.has(owner)))
        throw new Refusal(
          'invalid_input',
          'at: the app did not have this channel then, and could do nothing in it.',
        );
      const wasIn = scope.person === undefined || then?.members.has(scope.person);
      const sources = wasIn
        ? [...new Set(picks.filter((pick) => pick.id === id).flatMap((pick) => pick.sources ?? []))]
        : [];
      const tools = (await toolsIn(id, sources, lookback, context)).map(({ name: tool, title, demand }) => {
        const { refusal, cause } = lookback.verdictOn(demand);
        if (cause) causes.set(idOf(cause), cause);
        return {
          tool,
          title,
          allowed: !refusal,
          code: refusal?.code ?? null,
          message: refusal?.message ?? null,
          cause: cause ? idOf(cause) : null,
        };
      });
      shown.push({ id, name: (wasIn ? then?.name : undefined) ?? 'A channel that it did not have', tools });
    }
    const told = [];
    for (const cause of causes.values()) told.push(await tell(cause, scope, context));
    return { at: moment.at.toISOString(), channels: shown, causes: told };
  },
});
