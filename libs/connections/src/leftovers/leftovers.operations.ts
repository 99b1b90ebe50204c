import { command, query } from '@stagedoor/gate';
import { Id, listOf, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { ownConnection } from '../connection/authority';
import { clearAway } from './clearing';
import { Leftover } from './leftover';
import { Leftovers } from './leftovers';

const Refused = z
  .array(z.object({ id: z.string(), reason: z.string() }))
  .describe('Those that your role does not cover.');

const listLeftovers = query({
  name: 'connection_leftovers',
  title: 'List what an app left',
  summary:
    'List the automations and bot rules that a connection created or changed, the extensions that it installed and the overlay URLs that it was given, and what became of each.',
  input: z.strictObject({ connection: Id, ...paging }),
  output: listOf(Leftover).extend({ settled: z.boolean().describe('Whether the cascade is complete.') }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, ...page }, { work, use, seats }) {
    const { settled } = await ownConnection(work, connection);
    const { items, next } = await use(Leftovers).list(connection, page);
    // Its present name and state are the channel's business, which the person may no longer be part of.
    const seated = new Set(seats.map(({ channel }) => channel));
    return { items: items.filter(({ channel }) => seated.has(channel)), next, settled };
  },
});

const adoptLeftovers = command({
  name: 'connection_adopt',
  title: 'Take over what an app left',
  summary:
    'Keep as your own what runs on a live connection, or switch on as your own what its end stopped: those that you name, or all.',
  input: z.strictObject({ connection: Id, ids: z.array(Id).max(1000).optional() }),
  output: z.object({
    adopted: z.int(),
    refused: Refused,
  }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, ids }, { work, use, seats }) {
    const { ended } = await ownConnection(work, connection);
    const leftovers = use(Leftovers);
    const offered = (await (ids ? leftovers.pick(connection, ids) : leftovers.all(connection))).filter(
      ({ state }) => state === (ended ? 'stopped' : 'on'),
    );
    const authority = { seats };
    const refused = [];
    for (const leftover of offered) {
      // Without the connection, or what the person does here would read as the app's doing.
      work.attribute({ connection: null, channel: leftover.channel });
      const kind = leftovers.runningKindOf(leftover);
      const obstacle = await kind.obstacleToAdopting(work, leftover.id, authority);
      if (obstacle) refused.push({ id: leftover.id, reason: obstacle.message });
      else await kind.adopt(work, leftover.id);
    }
    return { adopted: offered.length - refused.length, refused };
  },
});

const clearLeftovers = command({
  name: 'connection_clear',
  title: 'Clear away what an app left',
  summary: 'Rotate overlay URLs that a connection was given, and uninstall extensions that it installed.',
  input: z.strictObject({
    connection: Id,
    ids: z.array(Id).max(1000).describe('From `connection_leftovers`.'),
  }),
  output: z.object({ cleared: z.int(), refused: Refused }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, ids }, context) {
    await ownConnection(context.work, connection);
    return clearAway(await context.use(Leftovers).pick(connection, ids), context);
  },
});

export const leftoverOperations = [listLeftovers, adoptLeftovers, clearLeftovers];
