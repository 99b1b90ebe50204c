import { command, query } from '@stagedoor/gate';
import { listOf, Name, Nothing, pageFrom, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { RecoveryCodeRow } from '../two-factor/two-factor.tables';
import { people, personIn } from './person';
import { renamePerson } from './person.rules';

const getAccount = query({
  name: 'account_get',
  title: 'Show your account',
  summary: 'Show your name and address, and your ways of signing in.',
  input: Nothing,
  output: z.object({
    name: z.string(),
    email: z.string().nullable(),
    emailVerified: z.boolean(),
    hasPassword: z.boolean(),
    accounts: z.array(z.object({ id: z.string(), provider: z.string(), label: z.string() })),
    factors: z.array(
      z.object({ id: z.string(), kind: z.enum(['passkey', 'authenticator']), name: z.string() }),
    ),
    recoveryCodes: z.int().describe('How many are unused.'),
  }),
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, { work, db, person }) {
    const { accounts, factors, ...details } = await personIn(work, person);
    const recoveryCodes = await db.countBy(RecoveryCodeRow, { person });
    return { ...details, accounts: [...accounts], factors: [...factors], recoveryCodes };
  },
});

const renameAccount = command({
  name: 'account_rename',
  title: 'Change your name',
  summary: 'Change the name that other members see.',
  input: z.strictObject({ name: Name }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ name }, { work, person }) {
    await work.change(people, person, renamePerson(name));
    return {};
  },
});

const listLoginConnections = query({
  name: 'login_connections',
  title: 'List sign-in accounts',
  summary:
    'List the accounts with which the user signs in to Stagedoor. These are not a channel’s streaming platforms.',
  input: z.strictObject(paging),
  output: listOf(z.object({ id: z.string(), provider: z.string(), account: z.string() })),
  guard: 'no-channel',
  callers: ['person', 'app'],
  async handle(page, { work, person }) {
    const { email, hasPassword, accounts } = await personIn(work, person);
    const linked = accounts.map(({ id, provider, label }) => ({ id, provider, account: label }));
    const own =
      hasPassword && email !== null ? [{ id: 'password', provider: 'password', account: email }] : [];
    return pageFrom([...own, ...linked], page);
  },
});

export const personOperations = [getAccount, renameAccount, listLoginConnections];
