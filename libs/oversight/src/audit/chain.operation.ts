import { connections } from '@stagedoor/connections';
import { query, type CallContext } from '@stagedoor/gate';
import { notFound, pages } from '@stagedoor/kernel';
import { z } from 'zod';
import { FOR_PEOPLE } from './audit.operations';
import { EntryId, EntrySearch, idOf, positionOf, type EntryRow } from './entries';
import { Entry, Narrator } from './narrator';
import { scopeOf, viewing, type Scope } from './scope';

const Link = z.object({
  kind: z.enum(['run', 'change', 'creation', 'call', 'consent']),
  words: z.string().describe('What it is to the entry.'),
  entry: Entry.nullable().describe('Null for a run, and for what lies outside your view.'),
  page: z.string().nullable(),
});

/** The entry with an id, if it is in the scope. */
export async function entryIn(scope: Scope, id: string, { db }: CallContext): Promise<EntryRow | undefined> {
  const [listed] = await new EntrySearch(db, scope, { id }).first(1);
  if (listed) return listed;
  const ends = await Promise.all(
    (['failed', 'unknown'] as const).map((outcome) => new EntrySearch(db, scope, { id, outcome }).first(1)),
  );
  return ends.flat()[0];
}

interface Trace {
  readonly at: Date;
  readonly seq: string;
  readonly call: string;
  readonly connection: string | null;
}

type Found = Omit<z.output<typeof Link>, 'entry'> & { id?: string };

/** The run, and the saves that made its automation or its rule what it was. */
async function originsOf({ actor, id, channel }: EntryRow, { db }: CallContext): Promise<Found[]> {
  if (actor.kind !== 'automation' && actor.kind !== 'bot') return [];
  const [stream, noun, page] =
    actor.kind === 'bot'
      ? [`bot-rule:${actor.rule}`, 'rule', pages.channel(channel ?? '', 'bot')]
      : [`automation:${actor.automation}`, 'automation', pages.automation(channel ?? '', actor.automation)];
  const saves = await db.query<Trace[]>(
    `SELECT at, seq, call, connection FROM events WHERE stream = $1 AND seq < $2 AND type ~ '(Created|Changed|Restored)$' ORDER BY version`,
    [stream, positionOf(id).seq],
  );
  const found: Found[] =
    actor.kind === 'automation'
      ? [
          {
            kind: 'run',
            words: `It was a step of the run ${actor.run}.`,
            page: saves.length > 0 ? page : null,
          },
        ]
      : [];
  for (const save of new Set([saves.at(-1), saves[0]])) {
    if (!save) continue;
    const made = save === saves[0];
    found.push({
      kind: made ? 'creation' : 'change',
      words: made ? `The ${noun} was made` : `The ${noun} was last changed`,
      id: idOf(save),
      page,
    });
    found.push(...(await callBehind(save, db)));
  }
  return found;
}

async function callBehind(
  { at, call, connection }: Omit<Trace, 'seq'>,
  db: CallContext['db'],
): Promise<Found[]> {
  const calls = await db.query<Trace[]>(
    `SELECT at, seq FROM activity WHERE type = 'CallAnswered' AND connection = $1 AND at = $2 AND call = $3`,
    [connection, at, call],
  );
  return calls.map((one) => ({ kind: 'call', words: 'By this call', id: idOf(one), page: null }));
}

export const followChain = query({
  name: 'audit_chain',
  title: 'Follow an entry back',
  summary:
    'Follow an entry back: the run, the automation, the call that made that, and each connection behind it with its consent.',
  input: z.strictObject({ ...viewing, entry: EntryId }),
  output: z.object({ links: z.array(Link) }),
  ...FOR_PEOPLE,
  async handle(asked, context) {
    const { work, db, person } = context;
    const { scope } = scopeOf(asked, context);
    const row = await entryIn(scope, asked.entry, context);
    if (!row) throw notFound('entry');

    const found = [
      ...(await originsOf(row, context)),
      ...(row.stream === null ? [] : await callBehind(row, db)),
    ];
    const sponsors = 'sponsors' in row.actor ? row.actor.sponsors : [];
    for (const connection of new Set([...sponsors, ...(row.connection === null ? [] : [row.connection])])) {
      const [consent] = await db.query<Trace[]>(
        'SELECT at, seq FROM events WHERE stream = $1 AND version = 1',
        [`${connections.name}:${connection}`],
      );
      const own = (await work.load(connections, connection))?.owner === person;
      if (consent)
        found.push({
          kind: 'consent',
          words: 'The connection began with this consent',
          id: idOf(consent),
          page: own ? pages.connection(connection) : null,
        });
    }

    const links = [];
    for (const { id, ...link } of found) {
      const linked = id === undefined ? undefined : await entryIn(scope, id, context);
      links.push({ ...link, entry: linked ? await new Narrator(scope, context).tell(linked) : null });
    }
    return { links };
  },
});
