import type { Work } from '@stagedoor/journal';
import { notFound, type Decider } from '@stagedoor/kernel';
import type { NoticeKind } from '../notice/notice-kinds';
import { personEvents, type AccountLinked, type FactorAdded, type PersonEvent } from './person.events';

export type LinkedAccount = ReturnType<typeof AccountLinked>['data'];
export type Factor = ReturnType<typeof FactorAdded>['data'];

/** Something that ended all of a person's sessions and connections. */
export interface Lockout {
  readonly reason: 'password_reset' | 'person_disabled' | 'account_deleted';
  /** The id of the call that caused it. */
  readonly incident: string;
}

export interface Person {
  readonly name: string;
  readonly email: string | null;
  readonly emailVerified: boolean;
  readonly admin: boolean;
  readonly status: 'active' | 'disabled' | 'deleted';
  readonly hasPassword: boolean;
  /** When the password or the address last changed. A reset link from before then is void. */
  readonly credentialsAt: Date;
  readonly accounts: readonly LinkedAccount[];
  readonly factors: readonly Factor[];
  readonly muted: readonly NoticeKind[];
  /** A session or connection notes how many there were when it began, and is over once there is another. */
  readonly lockouts: readonly Lockout[];
}

const BLANK = {
  email: null,
  emailVerified: false,
  admin: false,
  hasPassword: false,
  accounts: [],
  factors: [],
  muted: [],
};

export const people: Decider<Person, PersonEvent> = {
  name: 'person',
  events: personEvents,
  evolve(person, event) {
    if (event.type === 'PersonRegistered') {
      return { ...BLANK, ...event.data, status: 'active', credentialsAt: event.at, lockouts: [] };
    }
    if (!person) return undefined;
    const lockedOut = (reason: Lockout['reason']): Person => ({
      ...person,
      lockouts: [...person.lockouts, { reason, incident: event.call }],
    });
    switch (event.type) {
      case 'PersonRenamed':
      case 'AdminSwitched':
        return { ...person, ...event.data };
      case 'EmailVerified':
        return { ...person, ...event.data, emailVerified: true, credentialsAt: event.at };
      case 'PasswordSet':
        return { ...person, hasPassword: true, credentialsAt: event.at };
      case 'PasswordReset':
        return { ...lockedOut('password_reset'), hasPassword: true, credentialsAt: event.at };
      case 'AccountLinked':
        return { ...person, accounts: [...person.accounts, event.data] };
      case 'AccountUnlinked':
        return { ...person, accounts: person.accounts.filter(({ id }) => id !== event.data.id) };
      case 'FactorAdded':
        return { ...person, factors: [...person.factors, event.data] };
      case 'FactorRemoved':
        return { ...person, factors: person.factors.filter(({ id }) => id !== event.data.id) };
      case 'RecoveryCodesMade':
        return person;
      case 'NoticesMuted': {
        const others = person.muted.filter((kind) => kind !== event.data.kind);
        return { ...person, muted: event.data.muted ? [...others, event.data.kind] : others };
      }
      case 'PersonDisabled':
        return { ...lockedOut('person_disabled'), status: 'disabled' };
      case 'PersonEnabled':
        return { ...person, status: 'active' };
      case 'PersonDeleted':
        return { ...lockedOut('account_deleted'), ...BLANK, name: 'Deleted person', status: 'deleted' };
    }
  },
};

export function hasTwoFactor({ factors }: Person): boolean {
  return factors.length > 0;
}

export async function personIn(work: Work, id: string): Promise<Person> {
  const person = await work.load(people, id);
  if (!person) throw notFound('person');
  return person;
}
