import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { GroupCommit, Journal } from '@stagedoor/journal';
import type { Message } from '@stagedoor/platforms';
import { Bot } from '../bot/bot';
import { complain } from '../complain';
import { persevere } from '../persevere';
import { ChatLog, rowOf, type MessageRow, type Room } from './chat-log';

/** How long a message waits for others to share its commit. */
const PATIENCE = 50;

interface Arrival extends Pick<Message, 'guest' | 'unanswerable'> {
  readonly row: Readonly<MessageRow>;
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
    const { guest, unanswerable } = message;
    return this.commits.submit({ row: rowOf(room, message), guest, unanswerable }, PATIENCE);
  }

  async remove(room: Room, which: { message?: string; viewer?: string }): Promise<void> {
    await this.commits.drain();
    await this.log.markDeleted(room, which);
  }

  private async flush(arrivals: Arrival[]): Promise<string[]> {
    const stored = await persevere(async () => {
      const open = await this.withChatOn(new Set(arrivals.map(({ row }) => row.channel)));
      return this.log.add(arrivals.map(({ row }) => row).filter(({ channel }) => open.has(channel)));
    });
    const heard = arrivals.filter(({ row, guest }) => !guest && stored.get(row.id) === false);
    await this.bot.hear(heard).catch(complain);
    return arrivals.map(({ row }) => row.id);
  }

  private withChatOn(channels: Set<string>): Promise<Set<string>> {
    return this.journal.transact(async (work) => {
      const open = new Set<string>();
      for (const channel of channels) if (await hasFeature(work, channel, 'feature:chat')) open.add(channel);
      return open;
    });
  }
}
