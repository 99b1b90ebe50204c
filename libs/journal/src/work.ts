import {
  earliest,
  now as clock,
  type Decider,
  type Decision,
  type Envelope,
  type Event,
  type Origin,
} from '@stagedoor/kernel';
import type { Draft, Draw, StreamChange, Write } from './append/draft';
import type { Snapshots } from './streams/snapshots';
import { streamName, type Snapshot } from './streams/stream';

/**
 * One attempt at a decision. It notes what is read and gathers what is to be written, and holds no
 * transaction open meanwhile. If anything that it read has moved by the commit, the decision is made again.
 */
export class Work {
  private attribution: Origin = { actor: { kind: 'system' }, person: null, connection: null, channel: null };
  private deadline: Date | undefined;
  private readonly read = new Map<string, Snapshot>();
  private readonly draws: Draw[] = [];
  private changes = new Map<string, StreamChange>();
  private activity: (Event & Envelope)[] = [];
  private writes: Write[] = [];
  private followUps: (() => void)[] = [];

  constructor(
    private readonly snapshots: Pick<Snapshots, 'cached'>,
    readonly call: string,
    readonly now = clock(),
  ) {}

  get origin(): Origin {
    return this.attribution;
  }

  /** Says who is behind the events from here on. */
  attribute(origin: Partial<Origin>): void {
    this.attribution = { ...this.attribution, ...origin };
  }

  get changed(): Iterable<StreamChange> {
    return this.changes.values();
  }

  /** The stream's state, with this work's own changes. The commit is fenced on the stream. */
  async load<State, E extends Event>(decider: Decider<State, E>, id: string): Promise<State | undefined> {
    const stream = streamName(decider, id);
    const { state } =
      this.changes.get(stream) ?? this.read.get(stream) ?? (await this.snapshot(decider, stream));
    return state as State | undefined;
  }

  async change<State, E extends Event>(
    decider: Decider<State, E>,
    id: string,
    decide: Decision<State, NoInfer<E>>,
  ): Promise<State | undefined> {
    const stream = streamName(decider, id);
    const { version } = await this.snapshot(decider, stream);
    const before = await this.load(decider, id);
    const envelope = this.envelope();
    const events = decide(before, envelope).map((event) => ({ ...event, ...envelope }));
    if (events.length === 0) return before;

    const state = events.reduce<State | undefined>((past, event) => decider.evolve(past, event), before);
    const earlier = this.changes.get(stream)?.events ?? [];
    this.changes.set(stream, { decider, id, stream, version, events: [...earlier, ...events], state });
    return state;
  }

  /** Adds an event to `activity`. */
  record({ type, data }: Event): void {
    this.activity.push({ type, data, ...this.envelope() });
  }

  /** Writes ordinary tables in the commit's transaction. It must use only the manager that it is given. */
  write(write: Write): void {
    this.writes.push(write);
  }

  /**
   * Erases the personal fields of all of a stream's events. It goes with a last event that blanks them in the
   * state too, which is how caches and projections come to forget them.
   */
  erase(decider: Decider, id: string): void {
    this.write((db) =>
      db.query('DELETE FROM contents WHERE id IN (SELECT content_id FROM events WHERE stream = $1)', [
        streamName(decider, id),
      ]),
    );
  }

  /** Counts a use in the commit. If its key has no room by then, the decision is made again. */
  draw(draw: Draw): void {
    this.draws.push(draw);
  }

  afterCommit(followUp: () => void): void {
    this.followUps.push(followUp);
  }

  /** The decision does not stand from this time on. */
  validUntil(deadline: Date): void {
    this.deadline = earliest(deadline, this.deadline ?? deadline);
  }

  /** Drops all that was to be written. A refusal too rests on what was read, and pays what was drawn. */
  discard(): void {
    this.changes = new Map();
    this.activity = [];
    this.writes = [];
    this.followUps = [];
  }

  draft(): Draft & { readonly followUps: readonly (() => void)[] } {
    const versions = new Map([...this.read].map(([stream, { version }]) => [stream, version]));
    return {
      fence: { versions, until: this.deadline },
      draws: this.draws,
      changes: [...this.changed],
      activity: this.activity,
      writes: this.writes,
      followUps: this.followUps,
    };
  }

  private async snapshot(decider: Decider, stream: string): Promise<Snapshot> {
    const fetched = this.read.get(stream) ?? (await this.snapshots.cached(decider, stream));
    // Of two loads at once, the first to finish counts for both.
    const snapshot = this.read.get(stream) ?? fetched;
    this.read.set(stream, snapshot);
    return snapshot;
  }

  private envelope(): Envelope {
    return { at: this.now, call: this.call, ...this.attribution };
  }
}
