import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { Committed, Journal } from '@stagedoor/journal';
import { SECOND } from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import { DataSource } from 'typeorm';
import type { Behaviour } from './kinds/rule-kind';
import { kindOf, type RuleSettings } from './kinds/rule-kinds';
import { MOST_RULES, RuleStore, settingsOf } from './rule-store';

export interface ActiveRule {
  readonly id: string;
  readonly channel: string;
  /** As it was read. The gate refuses a deed of a rule that has changed since. */
  readonly content: string | null;
  readonly settings: RuleSettings;
  readonly behaviour: Behaviour;
}

/**
 * Each channel's rules that are on and not blocked, the harshest first. It only says which are worth asking the gate
 * about, so it may be behind: by two seconds for a change on another node.
 */
@EventsHandler(Committed)
export class Rulebook implements IEventHandler<Committed> {
  private readonly channels = new LRUCache<string, Promise<ActiveRule[]>>({ max: 1000, ttl: 2 * SECOND });
  private readonly rules = new LRUCache<string, ActiveRule>({ max: 50_000 });

  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly store: RuleStore,
  ) {}

  handle({ event: { channel, type } }: Committed): void {
    if (channel !== null) this.channels.delete(channel);
    else if (type === 'ConnectionResumed') this.channels.clear();
  }

  of(channel: string): Promise<ActiveRule[]> {
    const known = this.channels.get(channel);
    if (known) return known;
    const rules = this.read(channel);
    this.channels.set(channel, rules);
    rules.catch(() => this.channels.delete(channel));
    return rules;
  }

  private read(channel: string): Promise<ActiveRule[]> {
    return this.journal.transact(async (work) => {
      const { items } = await this.store.page({ work, db: this.database.manager }, channel, {
        limit: MOST_RULES,
      });
      const active: ActiveRule[] = [];
      for (const { id, thing } of items.reverse()) {
        if (!thing.enabled || (await this.store.summarise(work, id, thing)).blocked !== null) continue;
        let rule = this.rules.get(id);
        if (rule?.content !== thing.content) {
          const settings = settingsOf(thing);
          rule = {
            id,
            channel,
            content: thing.content,
            settings,
            behaviour: kindOf(settings).behave(settings),
          };
          this.rules.set(id, rule);
        }
        active.push(rule);
      }
      return active.sort((a, b) => (b.behaviour.harshness ?? 0) - (a.behaviour.harshness ?? 0));
    });
  }
}
