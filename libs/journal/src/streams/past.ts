import type { Decider, Envelope, Event } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import { Work } from '../work';
import type { EventCatalogue, JoinedRow } from './event-catalogue';
import { streamName } from './stream';

/** `seq` rises in the order in which the fence admitted an event and the calls that rested on its stream. */
export type Recorded = Event & Envelope & { readonly seq: number };

export function stateAfter<State, E extends Event>(
  decider: Decider<State, E>,
  events: readonly Recorded[],
): State | undefined {
  return events.reduce<State | undefined>(
    (state, event) => decider.evolve(state, event as Recorded & E),
    undefined,
  );
}

/** Reads whole streams, each once, to look at them as they were. */
export class Past {
  private readonly histories = new Map<string, Recorded[]>();

  constructor(
    private readonly db: EntityManager,
    private readonly catalogue: EventCatalogue,
  ) {}

  /** The events of all the streams that have been read, in their order. */
  get seen(): Recorded[] {
    return [...this.histories.values()].flat().sort((a, b) => a.seq - b.seq);
  }

  historyOf(decider: Decider, id: string): Promise<Recorded[]> {
    return this.read(streamName(decider, id));
  }

  /** A work that is never committed, at whose time only some events have happened. */
  workAt(at: Date, hasHappened: (event: Recorded) => boolean): Work {
    const cached = async (decider: Decider, stream: string): Promise<{ version: number; state: unknown }> => {
      const events = (await this.read(stream)).filter(hasHappened);
      return { version: events.length, state: stateAfter(decider, events) };
    };
    return new Work({ cached }, '', at);
  }

  private async read(stream: string): Promise<Recorded[]> {
    const known = this.histories.get(stream);
    if (known) return known;
    const rows = await this.db.query<(JoinedRow & { seq: string })[]>(
      `SELECT events.*, contents.fields FROM events LEFT JOIN contents ON contents.id = events.content_id
       WHERE stream = $1 ORDER BY version`,
      [stream],
    );
    const history = rows.map((row) => ({ ...this.catalogue.decode(row), seq: Number(row.seq) }));
    this.histories.set(stream, history);
    return history;
  }
}
