import { event, Refusal, type Decider, type Decision, type EventOf } from '@stagedoor/kernel';

const InstanceSetUp = event('InstanceSetUp', 'The first account was made with the set-up link.', {});

const events = [InstanceSetUp];

type InstanceEvent = EventOf<typeof events>;

/** There is one instance, so its stream has a fixed id. */
export const INSTANCE = 'this';

export const instance: Decider<'set-up', InstanceEvent> = {
  name: 'instance',
  events,
  evolve: () => 'set-up',
};

export const setUp: Decision<'set-up', InstanceEvent> = (state) => {
  if (state) throw new Refusal('conflict', 'This set-up link has been used. Sign in instead.');
  return [InstanceSetUp({})];
};
