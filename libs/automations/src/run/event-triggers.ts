import { Injectable } from '@nestjs/common';
import { ChannelEvents } from '@stagedoor/gate';
import { newId, type Work } from '@stagedoor/journal';
import type { ChannelEvent } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Graph } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import { RunHistory } from './run-history';
import { EventTriggerRow } from './run.tables';
import { Runner } from './runner';

/** Starts a run of each automation that listens for a channel event, in the transaction that stores the event. */
@Injectable()
export class EventTriggers {
  constructor(
    private readonly history: RunHistory,
    private readonly runner: Runner,
    events: ChannelEvents,
  ) {
    events.listen((db, event) => this.open(db, event));
  }

  /** Replaces an automation's triggers with those in the graph. */
  set(work: Work, automation: string, channel: string, { nodes }: Graph): void {
    const triggers = nodes.flatMap((node) => {
      const wanted = typeOf(node).listensFor?.(node.settings);
      return wanted ? [{ automation, channel, node: node.id, ...wanted }] : [];
    });
    work.write(async (db) => {
      await db.delete(EventTriggerRow, { automation });
      await db.insert(EventTriggerRow, triggers);
    });
  }

  private async open(db: EntityManager, { channel, type, test }: ChannelEvent): Promise<() => void> {
    const triggers = await db.find(EventTriggerRow, {
      where: { channel, type, ...(test && { reactToTests: true }) },
      order: { automation: 'ASC' },
      lock: { mode: 'pessimistic_read' },
    });
    const runs = [...new Set(triggers.map(({ automation }) => automation))].map((automation) => ({
      id: newId(),
      automation,
      cause: 'event' as const,
      triggers: triggers.filter((one) => one.automation === automation).map(({ node }) => node),
      requester: null,
      test,
    }));
    for (const run of runs) await this.history.open(db, run);
    return () => {
      for (const { id } of runs) this.runner.advanceSoon(id);
    };
  }
}
