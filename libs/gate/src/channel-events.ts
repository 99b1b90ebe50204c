import { Injectable } from '@nestjs/common';
import type { ChannelEvent } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';

/** Runs in the transaction that stores the event, and returns what is to be done after its commit. */
type Listener = (db: EntityManager, event: ChannelEvent) => Promise<() => void>;

/** How a channel event, real or a test, gets from the lib that takes it in to those that react. */
@Injectable()
export class ChannelEvents {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  readonly announce: Listener = async (db, event) => {
    const followUps: (() => void)[] = [];
    for (const listener of this.listeners) followUps.push(await listener(db, event));
    return () => {
      for (const followUp of followUps) followUp();
    };
  };
}
