import { Injectable } from '@nestjs/common';
import { ChannelEvents } from '@stagedoor/gate';
import { newId, type Work } from '@stagedoor/journal';
import {
  MINUTE,
  now,
  SlidingWindow,
  type ChannelEvent,
  type ChatMessage,
  type Variables,
} from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import { DataSource, In, type EntityManager } from 'typeorm';
import type { Graph } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import { RunHistory, type NewRun } from '../run/run-history';
import { Runner } from '../run/runner';
import { StepBudget, stepsFrom } from './step-budget';
import { ListenerRow } from './trigger.tables';

type Hearing = (message: ChatMessage) => Variables | undefined;

/** Held until the runs exist, so that switching the automation off waits, and then stops them too. */
const HELD = { order: { automation: 'ASC' }, lock: { mode: 'pessimistic_read' } } as const;

/** One run for each automation, from all of its triggers that fire. */
function runsOf(
  listeners: readonly ListenerRow[],
  fires: (listener: ListenerRow) => Variables | undefined,
): (NewRun & { steps: number })[] {
  const runs = new Map<string, NewRun & { steps: number }>();
  for (const listener of listeners) {
    const variables = fires(listener);
    if (!variables) continue;
    const { automation, channel, hears: cause, node, steps } = listener;
    const earlier = runs.get(automation);
    runs.set(automation, {
      id: newId(),
      automation,
      channel,
      cause,
      triggers: [...(earlier?.triggers ?? []), node.id],
      variables: { ...earlier?.variables, ...variables },
      steps: (earlier?.steps ?? 0) + steps,
    });
  }
  return [...runs.values()];
}

/** Starts the runs that chat and events set off. An event's are opened in the transaction that stores it. */
@Injectable()
export class Listeners {
  private readonly budget = new StepBudget(6000);
  private readonly complaints = new SlidingWindow(1, MINUTE / 2);
  private readonly hearings = new LRUCache<string, Hearing>({ max: 10_000 });

  constructor(
    private readonly database: DataSource,
    private readonly history: RunHistory,
    private readonly runner: Runner,
    events: ChannelEvents,
  ) {
    events.listen((db, event) => this.openFor(db, event));
    events.readChat((messages) => this.read(messages));
  }

  /** Replaces an automation's listeners with those in the graph. */
  set(work: Work, automation: string, channel: string, graph: Graph): void {
    const listeners = graph.nodes.flatMap((node): Readonly<ListenerRow>[] => {
      const { trigger } = typeOf(node);
      if (!trigger?.onChat && !trigger?.onEvent) return [];
      return [
        {
          id: newId(),
          automation,
          channel,
          node,
          hears: trigger.onChat ? 'chat' : 'event',
          steps: stepsFrom(graph, node.id),
        },
      ];
    });
    work.write(async (db) => {
      await db.delete(ListenerRow, { automation });
      await db.insert(ListenerRow, listeners);
    });
  }

  private async openFor(db: EntityManager, event: ChannelEvent): Promise<() => void> {
    const listeners = await db.find(ListenerRow, {
      where: { channel: event.channel, hears: 'event' },
      ...HELD,
    });
    const runs = runsOf(listeners, ({ node }) =>
      typeOf(node).trigger?.onEvent?.({ ...node.settings })(event),
    );
    for (const run of runs) await this.history.open(db, { ...run, test: event.test });
    return () => {
      for (const { id } of runs) this.runner.advanceSoon(id);
    };
  }

  private async read(messages: readonly ChatMessage[]): Promise<void> {
    if (messages.length === 0) return;
    const hears = (listener: ListenerRow, message: ChatMessage): Variables | undefined =>
      listener.channel === message.channel ? this.hearingOf(listener)(message) : undefined;
    const all = await this.database.manager.findBy(ListenerRow, {
      hears: 'chat',
      channel: In([...new Set(messages.map(({ channel }) => channel))]),
    });
    const woken = all.filter((listener) => messages.some((message) => hears(listener, message)));
    if (woken.length === 0) return;

    const opened = await this.database.transaction(async (db) => {
      const listeners = await db.find(ListenerRow, { where: { id: In(woken.map(({ id }) => id)) }, ...HELD });
      const ids = [];
      for (const run of messages.flatMap((message) =>
        runsOf(listeners, (listener) => hears(listener, message)),
      )) {
        if (this.budget.spend(run.channel, run.steps, now())) ids.push(await this.history.open(db, run));
        else await this.complain(db, run);
      }
      return ids;
    });
    for (const id of opened) this.runner.advanceSoon(id);
  }

  /** Now and then, as even noting each skipped run would be too much work. */
  private async complain(db: EntityManager, run: NewRun): Promise<void> {
    if (this.complaints.wait(run.automation, now()) > 0) return;
    this.complaints.use(run.automation, now());
    await this.history.open(
      db,
      run,
      `The runs that chat starts have used the channel’s ${this.budget.perMinute} steps a minute. Other messages were passed over too.`,
    );
  }

  private hearingOf({ id, node }: ListenerRow): Hearing {
    const hearing =
      this.hearings.get(id) ?? typeOf(node).trigger?.onChat?.({ ...node.settings }) ?? (() => undefined);
    this.hearings.set(id, hearing);
    return hearing;
  }
}
