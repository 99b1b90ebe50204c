import { Injectable } from '@nestjs/common';
import { ChannelEvents } from '@stagedoor/gate';
import type { ChannelEvent } from '@stagedoor/kernel';
import type { MessageRow } from '../chat/chat-log';
import { complain } from '../complain';
import { BotActor } from './bot-actor';
import { Rulebook, type ActiveRule } from './rulebook';

/** Shows each message and each event to the channel's rules. */
@Injectable()
export class Bot {
  constructor(
    private readonly rulebook: Rulebook,
    private readonly actor: BotActor,
    private readonly events: ChannelEvents,
  ) {
    events.listen((_, event) => Promise.resolve(() => void this.greet(event).catch(complain)));
  }

  /** For what viewers wrote. What Stagedoor sent never gets here, and what a filter catches goes no further. */
  async hear(messages: readonly { row: MessageRow; unanswerable?: boolean }[]): Promise<void> {
    const passed = [];
    for (const { row: message, unanswerable } of messages) {
      // Without its filters, a message goes no further. The others of the batch do.
      const rules = await this.rulebook.of(message.channel).catch(complain);
      if (!rules || this.tryEach(rules, 'catches', message) || unanswerable) continue;
      this.tryEach(rules, 'answers', message);
      passed.push(message);
    }
    await this.events.passOn(passed);
  }

  /** The first rule that has something to do is the only one. */
  private tryEach(rules: readonly ActiveRule[], role: 'catches' | 'answers', message: MessageRow): boolean {
    return rules.some((rule) => {
      const deeds = rule.behaviour[role]?.(message);
      if (deeds?.length) this.actor.begin(rule, deeds, { platform: message.platform });
      return deeds !== undefined;
    });
  }

  private async greet(event: ChannelEvent): Promise<void> {
    for (const rule of await this.rulebook.of(event.channel)) {
      const deeds = rule.behaviour.greets?.(event);
      if (deeds) this.actor.begin(rule, deeds, { test: event.test });
    }
  }
}
