import { command, Keyring, query, Settings } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { Id, listOf, Nothing, paging, Refusal, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { resetPage } from '../password/reset-link';
import { Confirmations } from '../sign-in/confirmations';
import { ResetLinkMade } from '../sign-in/sign-in.events';
import { hasTwoFactor, people, personIn } from './person';
import { setStanding } from './person.rules';
import { PersonRow } from './person.view';

const PersonSummary = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  emailVerified: z.boolean(),
  admin: z.boolean(),
  disabled: z.boolean(),
  twoFactor: z.boolean(),
});

const listPeople = query({
  name: 'admin_person_list',
  title: 'List people',
  summary: 'List everyone who has an account.',
  input: z.strictObject(paging),
  output: listOf(PersonSummary),
  guard: 'admin',
  callers: ['person'],
  async handle(page, { db, work }) {
    const { items, next } = toPage(await db.find(PersonRow, olderThan(page, {})), page.limit);
    const summaries = items.map(async ({ id }) => {
      const person = await personIn(work, id);
      return { ...person, id, disabled: person.status === 'disabled', twoFactor: hasTwoFactor(person) };
    });
    return { items: await Promise.all(summaries), next };
  },
});

const updatePerson = command({
  name: 'admin_person_update',
  title: 'Disable a person, or make them an admin',
  summary:
    'Disable or enable someone else, or change whether they are an admin. Disabling ends their sessions and connections. Needs `identity_confirm`.',
  input: z.strictObject({ person: Id, admin: z.boolean().optional(), disabled: z.boolean().optional() }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ person: id, ...standing }, { work, use, browser, person }) {
    // So there is always an admin left: the one who is acting.
    if (id === person) throw new Refusal('conflict', 'Another admin has to change your own account.');
    await use(Confirmations).require(browser);
    await work.change(people, id, setStanding(standing));
    return {};
  },
});

const makeResetLink = command({
  name: 'admin_person_reset',
  title: 'Make a reset link',
  summary:
    'Make a link with which a person sets a new password and, with `dropTwoFactor`, loses their second factors. Needs `identity_confirm`.',
  input: z.strictObject({ person: Id, dropTwoFactor: z.boolean().default(false) }),
  output: z.object({ link: z.string() }),
  guard: 'admin',
  callers: ['person'],
  async handle({ person, dropTwoFactor }, { work, use, browser }) {
    const { email } = await personIn(work, person);
    if (email === null) throw new Refusal('conflict', 'They have no email address, and so no password.');
    await use(Confirmations).require(browser);
    work.record(ResetLinkMade({ for: person, dropTwoFactor }));
    return { link: use(Settings).publicUrl + resetPage(use(Keyring), email, dropTwoFactor) };
  },
});

export const peopleAdminOperations = [listPeople, updatePerson, makeResetLink];
