import { Module } from '@nestjs/common';
import { Bot } from './bot/bot';
import { BotActor } from './bot/bot-actor';
import { RuleStore } from './bot/rule-store';
import { Rulebook } from './bot/rulebook';
import { TimedMessages } from './bot/timed-messages';
import { Bans } from './chat/bans';
import { ChatIntake } from './chat/chat-intake';
import { ChatLog } from './chat/chat-log';
import { EventLog } from './event/event-log';
import { Errands } from './link/errands';
import { LinkHolder } from './link/link-holder';
import { LinkListeners } from './link/link-listeners';
import { Links } from './link/links';
import { PlatformCalls } from './link/platform-calls';
import { Players } from './music/players';
import { Retention } from './retention';

@Module({
  providers: [
    Bans,
    Bot,
    BotActor,
    ChatIntake,
    ChatLog,
    Errands,
    EventLog,
    LinkHolder,
    LinkListeners,
    Links,
    PlatformCalls,
    Players,
    Retention,
    Rulebook,
    RuleStore,
    TimedMessages,
  ],
})
export class StudioModule {}
