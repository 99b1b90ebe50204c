import { connections } from '@stagedoor/connections';
import { Catalogue, query } from '@stagedoor/gate';
import { ALL_RIGHTS, DAY, HOUR, Id, Refusal, RIGHTS, Time } from '@stagedoor/kernel';
import { z } from 'zod';
import { FOR_PEOPLE } from '../audit/audit.operations';
import { requireConnection, scopeOf, viewing } from '../audit/scope';

const [SHOWN, CONNECTIONS_READ] = [8, 200];
const HOURS_A_POINT = { 1: 1, 7: 6, 30: 24 };

const Busiest = z.array(z.object({ name: z.string(), count: z.int() }));

const showOverview = query({
  name: 'audit_overview',
  title: 'Show an overview',
  summary:
    'Count the calls and effects of apps, automations and the bot over time, with the busiest apps and tools. It is a few seconds behind.',
  input: z.strictObject({
    ...viewing,
    connection: Id.optional().describe('For one connection alone. Not in a channel’s view.'),
    days: z.literal([1, 7, 30]).default(7).describe('How many whole days of UTC before today.'),
  }),
  output: z.object({
    points: z.array(z.object({ at: Time, calls: z.int(), refusals: z.int(), errors: z.int() })),
    apps: Busiest,
    tools: Busiest,
  }),
  ...FOR_PEOPLE,
  async handle({ connection, days, ...asked }, context) {
    const { work, db, use } = context;
    const { scope, channel } = scopeOf(asked, context);
    if (channel !== undefined && (asked.view === 'mine' || connection !== undefined))
      throw new Refusal(
        'invalid_input',
        'channel: an overview is of all of a channel, or of all of a person’s or a connection’s channels.',
      );
    if (connection !== undefined) await requireConnection(scope, connection, context);
    const [kind, id] =
      Object.entries({ connection, channel, person: scope.person }).find(([, one]) => one !== undefined) ??
      [];
    const [start, step] = [(Math.floor(work.now.getTime() / DAY) - days) * DAY, HOURS_A_POINT[days] * HOUR];
    const where = 'FROM tallies WHERE scope = $1 AND dimension = $2 AND at >= $3';
    const values = (dimension: string): unknown[] => [
      kind ? `${kind} ${id ?? ''}` : 'instance',
      dimension,
      new Date(start),
    ];
    const busiest = (dimension: string, limit: number): Promise<z.output<typeof Busiest>> =>
      db.query(
        `SELECT key AS name, sum(count)::float8 AS count ${where} GROUP BY key ORDER BY 2 DESC, 1 LIMIT ${limit}`,
        values(dimension),
      );

    const points = Array.from(
      { length: Math.floor((work.now.getTime() - start) / step) + 1 },
      (_, index) => ({ at: new Date(start + index * step).toISOString(), calls: 0, refusals: 0, errors: 0 }),
    );
    for (const { at, key, count } of await db.query<
      { at: Date; key: 'calls' | 'refusals' | 'errors'; count: string }[]
    >(`SELECT at, key, count ${where}`, values('hour'))) {
      const point = points[Math.floor((at.getTime() - start) / step)];
      if (point) point[key] += Number(count);
    }

    const apps = new Map<string, { name: string; count: number }>();
    for (const { name: one, count } of await busiest('connection', CONNECTIONS_READ)) {
      const { app = '', appName: name = 'Unnamed app' } = (await work.load(connections, one)) ?? {};
      apps.set(app, { name, count: count + (apps.get(app)?.count ?? 0) });
    }
    return {
      points,
      apps: [...apps.values()].sort((a, b) => b.count - a.count).slice(0, SHOWN),
      tools: (await busiest('tool', SHOWN)).map(({ name, count }) => ({
        name: use(Catalogue).find(name)?.title ?? name,
        count,
      })),
    };
  },
});

const listUnusedRights = query({
  name: 'audit_unused_rights',
  title: 'List the rights that an app never used',
  summary:
    'List the rights of a connection that none of its calls, automations or bot rules has needed. A channel’s view is not told.',
  input: z.strictObject({ view: viewing.view.unwrap().exclude(['channel']).default('mine'), connection: Id }),
  output: z.object({ rights: z.array(z.object({ right: z.enum(ALL_RIGHTS), words: z.string() })) }),
  ...FOR_PEOPLE,
  async handle({ connection, view }, context) {
    const { rights } = await requireConnection(scopeOf({ view }, context).scope, connection, context);
    const used = await context.db.query<{ key: string }[]>(
      `SELECT key FROM tallies WHERE scope = $1 AND dimension = 'right'`,
      [`connection ${connection}`],
    );
    return {
      rights: rights
        .filter((right) => !used.some(({ key }) => key === right))
        .map((right) => ({ right, words: RIGHTS[right] })),
    };
  },
});

export const overviewOperations = [showOverview, listUnusedRights];
