import { Injectable } from '@nestjs/common';
import { Jobs } from '@stagedoor/journal';
import { later, MINUTE, now, SECOND } from '@stagedoor/kernel';
import { DataSource, LessThanOrEqual } from 'typeorm';
import { Links } from '../link/links';
import { BotActor } from './bot-actor';
import { BotStateRow } from './rule-store';
import { Rulebook } from './rulebook';

/** Posts each timed message that is due. One whose conditions do not hold yet is looked at again in a minute. */
@Injectable()
export class TimedMessages {
  constructor(
    private readonly database: DataSource,
    private readonly rulebook: Rulebook,
    private readonly actor: BotActor,
    private readonly links: Links,
    jobs: Jobs,
  ) {
    jobs.sweep('timed-messages-sweep', 5 * SECOND, () => this.postWhatIsDue());
  }

  async postWhatIsDue(): Promise<void> {
    const db = this.database.manager;
    for (const state of await db.find(BotStateRow, {
      where: { dueAt: LessThanOrEqual(now()) },
      order: { dueAt: 'ASC' },
      take: 1000,
    })) {
      const rule = (await this.rulebook.of(state.channel)).find(({ id }) => id === state.rule);
      const settings = rule?.settings.type === 'timed_message' ? rule.settings : undefined;
      const ready = settings && (await this.isWanted(state, settings));
      const next = ready
        ? { dueAt: later(now(), settings.everyMinutes * MINUTE), postedAt: now() }
        : { dueAt: later(now(), MINUTE) };
      // Whoever moves the time on has the turn.
      const { affected } = await db.update(
        BotStateRow,
        { rule: state.rule, dueAt: LessThanOrEqual(now()) },
        next,
      );
      if (rule && ready && affected === 1)
        this.actor.begin(rule, [{ say: settings.text, variables: {} }], {});
    }
  }

  private async isWanted(
    { channel, postedAt }: BotStateRow,
    { minLines, onlyWhenLive }: { minLines: number; onlyWhenLive: boolean },
  ): Promise<boolean> {
    const links = await this.links.of(channel);
    if (onlyWhenLive && !links.some(({ report }) => report?.live)) return false;
    const lines = await this.database.query<unknown[]>(
      `SELECT 1 FROM chat_messages WHERE channel = $1 AND at > $2 AND NOT ours AND (platform = 'practice') = $4 LIMIT $3`,
      [channel, postedAt, minLines, links.length === 0],
    );
    return lines.length === minLines;
  }
}
