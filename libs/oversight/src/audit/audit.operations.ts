import { channels, people } from '@stagedoor/accounts';
import { ConnectionRow } from '@stagedoor/connections';
import { Catalogue, query, type CallContext } from '@stagedoor/gate';
import { Id, listOf, paging, toPage } from '@stagedoor/kernel';
import { In } from 'typeorm';
import { z } from 'zod';
import { EntryId, EntrySearch } from './entries';
import { Entry, Narrator } from './narrator';
import { connectionsTo, scopeOf, viewing, VIEWING_NOTE, type Scope } from './scope';

export const Moment = z.iso
  .datetime({ offset: true, error: 'must be a time with its zone, such as 2027-01-31T20:00:00Z' })
  .transform((time) => new Date(time));

export const FOR_PEOPLE = { guard: 'no-channel', guardNote: VIEWING_NOTE, callers: ['person'] } as const;

const filtering = {
  ...viewing,
  person: Id.optional(),
  app: z.string().min(1).max(2000).optional().describe('Its client id.'),
  connection: Id.optional(),
  tool: z.string().trim().min(1).max(128).optional(),
  outcome: z.enum(['ok', 'refused', 'failed', 'unknown']).optional(),
  from: Moment.optional(),
  until: Moment.optional(),
};

async function searchFor(
  asked: z.output<z.ZodObject<typeof filtering>> & { after?: string },
  context: CallContext,
): Promise<{ scope: Scope; search: EntrySearch }> {
  const { scope, channel } = scopeOf(asked, context);
  const { app, connection } = asked;
  const ofApp =
    app === undefined
      ? undefined
      : await context.db.find(ConnectionRow, {
          select: { id: true },
          where: { app, ...(connection && { id: connection }) },
        });
  const connections = ofApp?.map(({ id }) => id) ?? (connection === undefined ? undefined : [connection]);
  return { scope, search: new EntrySearch(context.db, scope, { ...asked, channel, connections }) };
}

export const listEntries = query({
  name: 'audit_list',
  title: 'Explore the record',
  summary:
    'List consents, calls, refusals, effects, revocations, sign-ins and changes, newest first, each as a sentence with its event.',
  input: z.strictObject({ ...filtering, limit: paging.limit, after: EntryId.optional() }),
  output: listOf(Entry),
  ...FOR_PEOPLE,
  async handle(asked, context) {
    const { scope, search } = await searchFor(asked, context);
    const { items, next } = toPage(await search.first(asked.limit + 1), asked.limit);
    return { items: await new Narrator(scope, context).tellAll(items), next };
  },
});

export const countEntries = query({
  name: 'audit_count',
  title: 'Count the record',
  summary: 'Count the entries that audit_list would give.',
  input: z.strictObject(filtering),
  output: z.object({ count: z.int() }),
  ...FOR_PEOPLE,
  handle: async (asked, context) => ({ count: await (await searchFor(asked, context)).search.count() }),
});

const Choices = z.array(z.object({ value: z.string(), label: z.string() }));

/** Namesakes are told apart by the end of their ids. */
function labelOf(id: string, rows: readonly ConnectionRow[]): string {
  const name = rows.find(({ app }) => app === id)?.appName ?? id;
  return rows.some(({ app, appName }) => appName === name && app !== id)
    ? `${name} (…${id.slice(-6)})`
    : name;
}

const listChoices = query({
  name: 'audit_choices',
  title: 'List what the record can be filtered by',
  summary: 'List the people, apps and channels of a view’s latest 1,000 connections, and the built-in tools.',
  input: z.strictObject(viewing),
  output: z.object({ people: Choices, apps: Choices, channels: Choices, tools: Choices }),
  ...FOR_PEOPLE,
  async handle(asked, context) {
    const { work, db, use, seats } = context;
    const { person, channel } = scopeOf(asked, context).scope;
    const where = { ...(person && { person }), ...(channel && { id: In(await connectionsTo(db, channel)) }) };
    const rows = await db.find(ConnectionRow, { where, order: { id: 'DESC' }, take: 1000 });
    const named = async (
      ids: string[],
      nameOf: (id: string) => Promise<string | undefined>,
    ): Promise<z.output<typeof Choices>> => {
      const choices = [];
      for (const value of new Set(ids)) choices.push({ value, label: (await nameOf(value)) ?? value });
      return choices.sort((a, b) => a.label.localeCompare(b.label));
    };
    const seated = seats.map((seat) => seat.channel);
    const members = channel ? [...((await work.load(channels, channel))?.members.keys() ?? [])] : [];
    return {
      people: await named(
        [context.person, ...members, ...rows.map((row) => row.person)],
        async (id) => (await work.load(people, id))?.name,
      ),
      apps: await named(
        rows.map(({ app }) => app),
        (id) => Promise.resolve(labelOf(id, rows)),
      ),
      channels: await named(
        [
          ...seated,
          ...(asked.view === 'instance' ? rows.flatMap((row) => row.channels.map(({ id }) => id)) : []),
        ],
        async (id) => (await work.load(channels, id))?.name,
      ),
      tools: use(Catalogue)
        .openTo('app', 'automation')
        .map(({ name, title }) => ({ value: name, label: title })),
    };
  },
});

export const auditOperations = [listEntries, countEntries, listChoices];
