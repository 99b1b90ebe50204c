import { Injectable } from '@nestjs/common';
import { channels } from '@stagedoor/accounts';
import { backingOf } from '@stagedoor/connections';
import { Catalogue, enforce, Gate, type Caller } from '@stagedoor/gate';
import { Jobs, Journal } from '@stagedoor/journal';
import {
  chatLine,
  HOUR,
  MINUTE,
  now,
  Refusal,
  variablesIn,
  type TestMark,
  type Variables,
} from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { complain } from '../complain';
import { Links } from '../link/links';
import type { PlatformName } from '../link/platforms';
import type { Deed } from './kinds/rule-kind';
import { botRules, RuleStore } from './rule-store';
import type { ActiveRule } from './rulebook';
import { CHANNEL_VARIABLES } from './template';

interface Occasion {
  /** Where to answer. Without it, everywhere. */
  readonly platform?: PlatformName;
  readonly test?: TestMark | null;
}

/** Does a rule's deeds through the gate, in the name of its sponsors, and notes how that went. */
@Injectable()
export class BotActor {
  private readonly underWay = new Set<Promise<void>>();
  private readonly failedAt = new WeakMap<ActiveRule, number>();

  constructor(
    private readonly gate: Gate,
    private readonly catalogue: Catalogue,
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly store: RuleStore,
    private readonly links: Links,
    jobs: Jobs,
  ) {
    jobs.host({ start: () => undefined, stop: () => this.rest() });
  }

  /** Nobody waits for it. The gate's budget for the channel bounds how much can be under way. */
  begin(rule: ActiveRule, deeds: readonly Deed[], occasion: Occasion): void {
    const doing = this.perform(rule, deeds, occasion)
      .catch(complain)
      .finally(() => this.underWay.delete(doing));
    this.underWay.add(doing);
  }

  /** Resolves once all that has begun is done. */
  async rest(): Promise<void> {
    await Promise.all(this.underWay);
  }

  private async perform(
    rule: ActiveRule,
    deeds: readonly Deed[],
    { platform, test }: Occasion,
  ): Promise<void> {
    const { channel } = rule;
    const start = performance.now();
    let problem: string | null = null;
    for (const deed of deeds) {
      const text =
        'say' in deed &&
        chatLine(deed.say, { ...(await this.variablesFor(channel, deed.say)), ...deed.variables });
      const { operation, input } =
        'say' in deed ? { operation: 'chat_send', input: { text, platform } } : deed;
      if (text === '') continue;
      try {
        await this.gate.call(
          this.catalogue.get(operation),
          { ...input, channel },
          this.callerFor(rule, test),
        );
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problem ??= error.message;
      }
    }
    if (problem !== null) this.failedAt.set(rule, performance.now());
    // A success that was under way all along says nothing against a failure that came meanwhile.
    else if ((this.failedAt.get(rule) ?? 0) > start) return;
    await this.database.query(
      'UPDATE bot_states SET problem = $2 WHERE rule = $1 AND problem IS DISTINCT FROM $2',
      [rule.id, problem],
    );
  }

  private callerFor({ id, channel, content }: ActiveRule, test: Occasion['test']): Caller {
    return {
      kind: 'automation',
      test,
      identify: async (work) => {
        const rule = await work.load(botRules, id);
        if (!rule) throw new Error(`The bot rule ${id} does not exist.`);
        const { authorities, sponsors, person } = await backingOf(work, id, rule, { test });
        const actor = { kind: 'bot', rule: id, sponsors, test: test ? true : undefined } as const;
        work.attribute({ actor, person, connection: sponsors.at(-1) ?? null, channel });
        if (!rule.enabled || rule.content !== content)
          throw new Refusal('conflict', 'The rule was changed or switched off meanwhile.');
        enforce(authorities, this.store.demandOf(rule));
        return authorities;
      },
    };
  }

  private async variablesFor(channel: string, template: string): Promise<Variables> {
    if (!variablesIn(template).some((name) => CHANNEL_VARIABLES.some((known) => known === name))) return {};
    const report = (await this.links.of(channel)).find((link) => link.report)?.report;
    const live =
      report?.live && report.startedAt ? now().getTime() - Date.parse(report.startedAt) : undefined;
    return {
      channel: (await this.journal.read(channels, channel))?.name ?? '',
      title: report?.title ?? '',
      category: report?.category ?? '',
      uptime:
        live === undefined
          ? 'offline'
          : `${Math.floor(live / HOUR)} h ${Math.floor((live % HOUR) / MINUTE)} min`,
    };
  }
}
