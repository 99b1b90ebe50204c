import { Injectable } from '@nestjs/common';
import type { ChannelEvent, ChatMessage } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';

/** Runs in the transaction that stores the event, and returns what is to be done after its commit. */
type Listener = (db: EntityManager, event: ChannelEvent) => Promise<() => void>;
type Reader = (messages: readonly ChatMessage[]) => Promise<void>;

/** How chat, and channel events real or test, get from the lib that takes them in to those that react. */
@Injectable()
export class ChannelEvents {
  private readonly listeners: Listener[] = [];
  private readonly readers: Reader[] = [];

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

  readChat(reader: Reader): void {
    this.readers.push(reader);
  }

  /** For stored messages of viewers that no filter has caught. */
  readonly passOn: Reader = async (messages) => {
    for (const reader of this.readers) await reader(messages);
  };
}
