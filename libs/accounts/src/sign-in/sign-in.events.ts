import { event } from '@stagedoor/kernel';
import { z } from 'zod';

const Method = z.enum(['password', 'passkey', 'code', 'platform', 'link']);
export type Method = z.output<typeof Method>;

export const SignedIn = event(
  'SignedIn',
  'A person signed in. The method is the last proof that they gave.',
  { method: Method },
);
export const IdentityConfirmed = event(
  'IdentityConfirmed',
  'A person who was signed in proved their identity afresh.',
  { method: Method },
);
export const ResetLinkMade = event('ResetLinkMade', 'An admin made a link that resets a person’s password.', {
  for: z.string(),
  dropTwoFactor: z.boolean(),
});

export const signInEvents = [SignedIn, IdentityConfirmed, ResetLinkMade];
