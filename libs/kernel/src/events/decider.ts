import type { Envelope } from './envelope';
import type { Event, EventSchema } from './event';

/** One kind of stream: its events, and how they add up to a state. A stream with no events has none. */
export interface Decider<State = unknown, E extends Event = Event> {
  readonly name: string;
  readonly events: readonly EventSchema[];
  evolve(state: State | undefined, event: E & Envelope): State | undefined;
}

/** A rule: the events that follow from a state. It throws a `Refusal` to say no. */
export type Decision<State, E extends Event> = (state: State | undefined, envelope: Envelope) => E[];
