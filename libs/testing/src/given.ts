import type { Decider, Decision, Envelope, Event } from '@stagedoor/kernel';

export const DAWN = new Date('2030-01-01T00:00:00Z');

const USUAL: Envelope = {
  actor: { kind: 'person' },
  person: 'person',
  connection: null,
  channel: 'channel',
  at: DAWN,
  call: 'call',
};

interface Scenario<State, E extends Event> {
  readonly state: State | undefined;
  when(decide: Decision<State, E>, envelope?: Partial<Envelope>): E[];
}

/** A stream with a past. Each event may carry the parts of its envelope that matter to the spec. */
export function given<State, E extends Event>(
  decider: Decider<State, E>,
  ...past: (E & Partial<Envelope>)[]
): Scenario<State, E> {
  const state = past.reduce<State | undefined>(
    (sum, event) => decider.evolve(sum, { ...USUAL, ...event }),
    undefined,
  );
  return { state, when: (decide, envelope) => decide(state, { ...USUAL, ...envelope }) };
}
