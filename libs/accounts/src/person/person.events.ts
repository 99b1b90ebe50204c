import { erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const PersonRegistered = event('PersonRegistered', 'A person got an account.', {
  name: erasable(z.string(), 'Deleted person'),
  email: erasable(z.string().nullable(), null),
  admin: z.boolean(),
});

export const personEvents = [PersonRegistered];

export type PersonEvent = EventOf<typeof personEvents>;
