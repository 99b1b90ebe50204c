import { query } from '@stagedoor/gate';
import { Id, listOf, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { ownConnection } from '../connection/authority';
import { Leftover, Leftovers } from './leftovers';

export const listLeftovers = query({
  name: 'connection_leftovers',
  title: 'List what an app left',
  summary:
    'List what a connection created or changed that can act by itself, and what became of each at its end.',
  input: z.strictObject({ connection: Id, ...paging }),
  output: listOf(Leftover).extend({ settled: z.boolean().describe('Whether the cascade is complete.') }),
  guard: 'no-channel',
  callers: ['person'],
  async handle({ connection, ...page }, { work, use }) {
    const { settled } = await ownConnection(work, connection);
    return { ...(await use(Leftovers).list(connection, page)), settled };
  },
});
