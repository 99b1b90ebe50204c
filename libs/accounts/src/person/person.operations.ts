import { query } from '@stagedoor/gate';
import { listOf, pageFrom, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { people } from './person';

export const listLoginConnections = query({
  name: 'login_connections',
  title: 'List sign-in accounts',
  summary:
    'List the accounts with which the user signs in to Stagedoor. These are not a channel’s streaming platforms.',
  input: z.strictObject(paging),
  output: listOf(z.object({ id: z.string(), provider: z.string(), account: z.string() })),
  guard: 'no-channel',
  callers: ['person', 'app'],
  async handle(page, { work, person }) {
    const email = (await work.load(people, person))?.email;
    return pageFrom(email ? [{ id: 'password', provider: 'password', account: email }] : [], page);
  },
});
