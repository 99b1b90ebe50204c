import { notFound, Refusal, type Decision, type Envelope } from '@stagedoor/kernel';
import { NOTICE_KINDS, type NoticeKind } from '../notice/notice-kinds';
import type { Factor, LinkedAccount, Person } from './person';
import {
  AccountLinked,
  AccountUnlinked,
  AdminSwitched,
  FactorAdded,
  FactorRemoved,
  NoticesMuted,
  PasswordReset,
  PasswordSet,
  PersonDisabled,
  PersonEnabled,
  PersonRenamed,
  type PersonEvent,
} from './person.events';

type Rule = Decision<Person, PersonEvent>;

const MOST = 20;

function existing(decide: (person: Person, envelope: Envelope) => PersonEvent[]): Rule {
  return (person, envelope) => {
    if (!person || person.status === 'deleted') throw notFound('person');
    return decide(person, envelope);
  };
}

export function renamePerson(name: string): Rule {
  return existing((person) => (person.name === name ? [] : [PersonRenamed({ name })]));
}

export const setPassword = existing(({ email }) => {
  if (email === null) throw new Refusal('conflict', 'A password goes with an email address. Add one first.');
  return [PasswordSet({})];
});

export function resetPassword(askedAt: Date, dropFactors: boolean): Rule {
  return existing(({ credentialsAt, factors }) => {
    if (askedAt < credentialsAt)
      throw new Refusal('not_found', 'This link is out of date. Ask for a new one.');
    return [PasswordReset({}), ...(dropFactors ? factors : []).map(({ id }) => FactorRemoved({ id }))];
  });
}

export function link(account: LinkedAccount): Rule {
  return existing(({ accounts }) => {
    if (accounts.some(({ issuer, subject }) => issuer === account.issuer && subject === account.subject)) {
      throw new Refusal(
        'conflict',
        'You have linked that account already. Switch accounts on the platform first.',
      );
    }
    if (accounts.length >= MOST) throw new Refusal('conflict', `You can link at most ${MOST} accounts.`);
    return [AccountLinked(account)];
  });
}

export function unlink(id: string): Rule {
  return existing((person) => {
    if (!person.accounts.some((account) => account.id === id)) throw notFound('linked account');
    keepAWayIn(person, id);
    return [AccountUnlinked({ id })];
  });
}

export function addFactor(factor: Factor): Rule {
  return existing(({ factors }) => {
    if (factor.kind === 'authenticator' && factors.some(({ kind }) => kind === 'authenticator')) {
      throw new Refusal('conflict', 'You have an authenticator app already. Remove it first.');
    }
    if (factors.length >= MOST) throw new Refusal('conflict', `You can have at most ${MOST} passkeys.`);
    return [FactorAdded(factor)];
  });
}

export function removeFactor(id: string): Rule {
  return existing((person) => {
    if (!person.factors.some((factor) => factor.id === id)) throw notFound('passkey or authenticator app');
    keepAWayIn(person, id);
    return [FactorRemoved({ id })];
  });
}

function keepAWayIn({ hasPassword, accounts, factors }: Person, without: string): void {
  const ways = [...accounts, ...factors.filter(({ kind }) => kind === 'passkey')];
  if (!hasPassword && ways.every(({ id }) => id === without)) {
    throw new Refusal('conflict', 'That is your only way to sign in. Add another first.');
  }
}

export function mute(kind: NoticeKind, muted: boolean): Rule {
  return existing((person) => {
    if (muted && NOTICE_KINDS[kind].locked) throw new Refusal('conflict', 'A locked notice cannot be muted.');
    return person.muted.includes(kind) === muted ? [] : [NoticesMuted({ kind, muted })];
  });
}

export function setStanding({ admin, disabled }: { admin?: boolean; disabled?: boolean }): Rule {
  return existing((person) => [
    ...(admin === !person.admin ? [AdminSwitched({ admin })] : []),
    ...(disabled === true && person.status === 'active' ? [PersonDisabled({})] : []),
    ...(disabled === false && person.status === 'disabled' ? [PersonEnabled({})] : []),
  ]);
}
