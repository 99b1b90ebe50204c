import { setTimeout as pause } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { GroupCommit, Journal } from '@stagedoor/journal';
import { SECOND } from '@stagedoor/kernel';
import type { Message } from '@stagedoor/platforms';
import { Bot } from '../bot/bot';
import { complain } from '../complain';
import { ChatLog, rowOf, type MessageRow, type Room } from './chat-log';

/** How long a message waits for others to share its commit. */
const PATIENCE = 50;
const ATTEMPTS = 4;

interface Arrival {
  readonly row: Readonly<MessageRow>;
  readonly guest: boolean;
}

/** The one way in for what viewers write, on any platform: it is stored first, and then shown to the bot. */
@Injectable()
export class ChatIntake implements OnModuleDestroy {
  private readonly commits = new GroupCommit((arrivals: Arrival[]) => this.flush(arrivals), {
    batch: 500,
    queue: 20_000,
  });

  constructor(
    private readonly journal: Journal,
    private readonly log: ChatLog,
    private readonly bot: Bot,
  ) {}

  onModuleDestroy(): Promise<void> {
    return this.commits.drain();
  }

  /** Resolves with the message's id. */
  take(room: Room, message: Message): Promise<string> {
    return this.commits.submit({ row: rowOf(room, message), guest: message.guest ?? false }, PATIENCE);
  }

  async remove(room: Room, which: { message?: string; viewer?: string }): Promise<void> {
    await this.commits.drain();
    await this.log.markDeleted(room, which);
  }

  private async flush(arrivals: Arrival[]): Promise<string[]> {
    const stored = await this.persevere(async () => {
      const open = await this.withChatOn(new Set(arrivals.map(({ row }) => row.channel)));
      return this.log.add(arrivals.map(({ row }) => row).filter(({ channel }) => open.has(channel)));
    });
    const heard = arrivals.filter(({ row, guest }) => !guest && stored.get(row.id) === false);
    await this.bot.hear(heard.map(({ row }) => row)).catch(complain);
    return arrivals.map(({ row }) => row.id);
  }

  private withChatOn(channels: Set<string>): Promise<Set<string>> {
    return this.journal.transact(async (work) => {
      const open = new Set<string>();
      for (const channel of channels) if (await hasFeature(work, channel, 'feature:chat')) open.add(channel);
      return open;
    });
  }

  /** No platform delivers a message again, so a short outage of the database is sat out. */
  private async persevere<Result>(store: () => Promise<Result>, attempt = 1): Promise<Result> {
    try {
      return await store();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      await pause(attempt * SECOND);
      return this.persevere(store, attempt + 1);
    }
  }
}
