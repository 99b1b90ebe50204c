import type { Decider } from '@stagedoor/kernel';
import { personEvents, type PersonEvent } from './person.events';

export interface Person {
  readonly name: string;
  readonly email: string | null;
  readonly admin: boolean;
}

export const people: Decider<Person, PersonEvent> = {
  name: 'person',
  events: personEvents,
  evolve: (_, { data }) => data,
};
