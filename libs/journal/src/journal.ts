import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { EventBus } from '@nestjs/cqrs';
import { Refusal, type Decider, type Envelope, type Event } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { Appender } from './append/appender';
import type { Draft } from './append/draft';
import { Fences } from './append/fence';
import { GroupCommit } from './append/group-commit';
import { newId } from './id';
import { Reactions } from './jobs/reactions';
import { complainer } from './log';
import { EventCatalogue } from './streams/event-catalogue';
import { Past } from './streams/past';
import { Snapshots } from './streams/snapshots';
import { streamName } from './streams/stream';
import { Work } from './work';

/** Goes out on the event bus of the node that committed. It may be lost, so nothing durable rests on it. */
export class Committed {
  constructor(
    readonly id: string,
    readonly event: Event & Envelope,
  ) {}
}

/** Each round has a winner, so this is also how many writers may contend for one stream. */
const ATTEMPTS = 100;

@Injectable()
export class Journal implements OnApplicationShutdown {
  private readonly records = new GroupCommit((drafts: Draft[]) => this.appender.append(drafts));
  private readonly complain = complainer('Journal');

  constructor(
    private readonly database: DataSource,
    private readonly snapshots: Snapshots,
    private readonly fences: Fences,
    private readonly appender: Appender,
    private readonly reactions: Reactions,
    private readonly bus: EventBus,
    private readonly catalogue: EventCatalogue,
  ) {}

  /** A stream's present state, for what needs no fence. */
  async read<State, E extends Event>(decider: Decider<State, E>, id: string): Promise<State | undefined> {
    const { state } = await this.snapshots.latest(decider, streamName(decider, id));
    return state as State | undefined;
  }

  /** Looks at the states that this node has cached. They may be stale, so nothing may be allowed on this alone. */
  glance<Result>(look: (work: Work) => Promise<Result>): Promise<Result> {
    return look(new Work(this.snapshots, ''));
  }

  /** Adds to `activity` what rests on no decision and holds up no answer. It waits a moment to share a commit. */
  recordSoon(event: Event & Envelope): void {
    const draft = {
      fence: { versions: new Map(), until: undefined },
      draws: [],
      changes: [],
      writes: [],
      activity: [event],
    };
    this.records.submit(draft, 20).catch(this.complain);
  }

  /** For looking at streams as they were. */
  past(): Past {
    return new Past(this.database.manager, this.catalogue);
  }

  /** Resolves once the records that are waiting to share a commit are in. */
  settle(): Promise<void> {
    return this.records.drain();
  }

  onApplicationShutdown(): Promise<void> {
    return this.settle();
  }

  /** Decides and commits. `decide` may run more than once, so it acts only through its `Work`. */
  async transact<Result>(decide: (work: Work) => Result | Promise<Result>, call = newId()): Promise<Result> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const work = new Work(this.snapshots, call);
      try {
        const result = await decide(work);
        if (await this.commit(work)) return result;
      } catch (error) {
        // A refusal that came from a stale state is no answer either.
        work.discard();
        if (!(error instanceof Refusal) || (await this.commit(work))) throw error;
      }
    }
    throw new Refusal('conflict', 'Too many changes to the same thing came at once. Try again.');
  }

  private async commit(work: Work): Promise<boolean> {
    this.reactions.owe(work);
    const draft = work.draft();
    if (!(await this.store(draft))) {
      this.snapshots.markBehind(draft.fence.versions.keys());
      return false;
    }
    this.snapshots.markBehind(draft.changes.map(({ stream }) => stream));
    for (const { id, events } of draft.changes) {
      for (const event of events) this.bus.publish(new Committed(id, event));
    }
    for (const followUp of draft.followUps) followUp();
    return true;
  }

  private async store(draft: Draft): Promise<boolean | undefined> {
    if (draft.changes.length > 0 || draft.writes.length > 0) return (await this.appender.append([draft]))[0];
    if (draft.activity.length > 0 || draft.draws.length > 0) return this.records.submit(draft);
    return this.fences.holds(this.database.manager, draft);
  }
}
