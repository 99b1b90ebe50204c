import { Injectable } from '@nestjs/common';
import { ChannelDeleted } from '@stagedoor/accounts';
import { Settings } from '@stagedoor/gate';
import { Jobs, Reactions } from '@stagedoor/journal';
import { DAY, HOUR, later, MINUTE, now } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';

const AT_ONCE = 5000;

const OF_A_CHANNEL = [
  'platform_links',
  'remotes',
  'chat_bans',
  'chat_penalties',
  'channel_events',
  'chat_messages',
  'alerts',
  'widget_values',
  'media',
];

/** Forgets chat and events when their time is up, and all of a channel that is deleted. */
@Injectable()
export class Retention {
  constructor(
    private readonly database: DataSource,
    private readonly settings: Settings,
    jobs: Jobs,
    reactions: Reactions,
  ) {
    jobs.sweep('studio-forget', 10 * MINUTE, () => this.forgetWhatIsOld());
    reactions.on('studio-erase', [ChannelDeleted], async (channel) => {
      for (const table of OF_A_CHANNEL) await this.forget(table, 'channel = $1', channel);
    });
  }

  async forgetWhatIsOld(): Promise<void> {
    const { chatDays, activityDays } = this.settings;
    await this.forget('chat_messages', 'at < $1', later(now(), -chatDays * DAY));
    await this.forget('channel_events', 'at < $1', later(now(), -activityDays * DAY));
    await this.forget('alerts', 'at < $1', later(now(), -HOUR));
    await this.forget('chat_penalties', 'until < $1', now());
    await this.forget('chat_sent', 'at < now() - $1::interval', '1 hour');
    await this.forget('platform_errands', 'asked_at < now() - $1::interval', '1 minute');
  }

  /** In short transactions, as the embedded database serves nobody else during one. */
  private async forget(table: string, condition: string, value: string | Date): Promise<void> {
    const statement = `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${condition} LIMIT ${AT_ONCE}))`;
    for (let deleted = AT_ONCE; deleted === AT_ONCE;)
      [, deleted] = await this.database.query<[unknown, number]>(statement, [value]);
  }
}
