import { Injectable } from '@nestjs/common';
import { sponsoredKind, SponsoredStore, Sponsorships, type Sponsored } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import { demandOf, later, MINUTE, type Demand, type Refusal } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { needsOf, type RuleSettings } from './kinds/rule-kinds';
import { lackOfRoom } from './room';

/** Its content is its settings, as JSON. */
export const botRules = sponsoredKind('BotRule', 'bot rule');

export const EDITING = { permission: 'bot:edit', feature: 'feature:bot' } as const;

export const MOST_RULES = 200;

/** How a rule that is on is getting along. */
@Entity('bot_states')
export class BotStateRow {
  @PrimaryColumn('text') rule!: string;
  @Column('text') channel!: string;
  /** For a timed message. */
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('timestamptz') postedAt!: Date;
  /** Why its latest deed failed, if it did. */
  @Column('text', { nullable: true }) problem!: string | null;
}

/** Of a rule that has not been erased. */
export function settingsOf({ content }: Sponsored): RuleSettings {
  return JSON.parse(content ?? '') as RuleSettings;
}

@Injectable()
export class RuleStore extends SponsoredStore {
  readonly kind = botRules;
  readonly perChannel = MOST_RULES;

  constructor(sponsorships: Sponsorships) {
    super();
    sponsorships.register(this);
  }

  demandOf(rule: Sponsored): Demand {
    return demandOf(
      { kind: 'command', guard: EDITING },
      rule.channel,
      rule.deleted ? [] : needsOf(settingsOf(rule)),
    );
  }

  demandToAct(_: Work, rule: Sponsored): Promise<Demand> {
    return Promise.resolve(this.demandOf(rule));
  }

  demandToKeep(work: Work, rule: Sponsored): Promise<Demand> {
    return this.demandToAct(work, rule);
  }

  override clashOf(rule: Sponsored, others: readonly Sponsored[]): Refusal | undefined {
    return lackOfRoom(
      settingsOf(rule),
      others.map((other) => ({ name: other.name, other: settingsOf(other) })),
    );
  }

  protected changed(work: Work, rule: string, after: Sponsored, before: Sponsored | undefined): void {
    if (after.enabled === before?.enabled && after.content === before.content) return;
    work.write((db) => db.delete(BotStateRow, { rule }));
    if (!after.enabled) return;
    const settings = settingsOf(after);
    const dueAt = settings.type === 'timed_message' ? later(work.now, settings.everyMinutes * MINUTE) : null;
    work.write((db) => db.insert(BotStateRow, { rule, channel: after.channel, dueAt, postedAt: work.now }));
  }
}
