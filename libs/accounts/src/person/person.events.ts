import { erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';
import { Kind } from '../notice/notice-kinds';

const name = erasable(z.string(), 'Deleted person');
const email = erasable(z.string().nullable(), null);

export const PersonRegistered = event('PersonRegistered', 'A person got an account.', {
  name,
  email,
  admin: z.boolean(),
});
export const PersonRenamed = event('PersonRenamed', 'A person changed their name.', { name });
export const EmailVerified = event(
  'EmailVerified',
  'A person showed that they get mail at an address, which is now theirs.',
  { email },
);
export const PasswordSet = event('PasswordSet', 'A person chose a password.', {});
export const PasswordReset = event(
  'PasswordReset',
  'A password was set by a reset link. This ends every session and connection.',
  {},
);
export const AccountLinked = event(
  'AccountLinked',
  'A person linked an account on a platform, to sign in with.',
  {
    id: z.string(),
    provider: z.string(),
    issuer: z.string(),
    subject: erasable(z.string(), ''),
    label: erasable(z.string(), ''),
  },
);
export const AccountUnlinked = event('AccountUnlinked', 'A person unlinked an account on a platform.', {
  id: z.string(),
});
export const FactorAdded = event('FactorAdded', 'A person added a passkey or an authenticator app.', {
  id: z.string(),
  kind: z.enum(['passkey', 'authenticator']),
  name: erasable(z.string(), ''),
});
export const FactorRemoved = event('FactorRemoved', 'A passkey or an authenticator app was removed.', {
  id: z.string(),
});
export const RecoveryCodesMade = event(
  'RecoveryCodesMade',
  'A person got new recovery codes, in place of any old ones.',
  {},
);
export const NoticesMuted = event('NoticesMuted', 'A person muted a kind of notice, or wants it again.', {
  kind: Kind,
  muted: z.boolean(),
});
export const AdminSwitched = event(
  'AdminSwitched',
  'A person became an admin of the instance, or ceased to be one.',
  { admin: z.boolean() },
);
export const PersonDisabled = event(
  'PersonDisabled',
  'An admin disabled an account. This ends every session and connection.',
  {},
);
export const PersonEnabled = event('PersonEnabled', 'An admin let a person sign in again.', {});
export const PersonDeleted = event(
  'PersonDeleted',
  'A person deleted their account, and its personal fields were erased.',
  {},
);

export const personEvents = [
  PersonRegistered,
  PersonRenamed,
  EmailVerified,
  PasswordSet,
  PasswordReset,
  AccountLinked,
  AccountUnlinked,
  FactorAdded,
  FactorRemoved,
  RecoveryCodesMade,
  NoticesMuted,
  AdminSwitched,
  PersonDisabled,
  PersonEnabled,
  PersonDeleted,
];
export type PersonEvent = EventOf<typeof personEvents>;
