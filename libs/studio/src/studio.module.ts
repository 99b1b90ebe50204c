import { Global, Module } from '@nestjs/common';
import { WidgetSupply } from '@stagedoor/gate';
import { Bot } from './bot/bot';
import { BotActor } from './bot/bot-actor';
import { RuleStore } from './bot/rule-store';
import { Rulebook } from './bot/rulebook';
import { TimedMessages } from './bot/timed-messages';
import { Bans } from './chat/bans';
import { ChatIntake } from './chat/chat-intake';
import { ChatLog } from './chat/chat-log';
import { Penalties } from './chat/penalties';
import { EventLog } from './event/event-log';
import { Errands } from './link/errands';
import { LinkHolder } from './link/link-holder';
import { LinkListeners } from './link/link-listeners';
import { Links } from './link/links';
import { PlatformApps } from './link/platform-apps';
import { PlatformCalls } from './link/platform-calls';
import { OnAir } from './music/on-air';
import { Players } from './music/players';
import { DisplayErasure } from './overlay/display-erasure';
import { DisplayUndo } from './overlay/display-undo';
import { OverlayPages } from './page/overlay-pages';
import { Painter } from './page/painter';
import { Remotes } from './remote/remotes';
import { Retention } from './retention';
import { UrlLeftovers } from './url/url-leftovers';
import { Urls } from './url/urls';
import { WidgetStore } from './widget/widget-store';

@Global()
@Module({
  providers: [
    Bans,
    Bot,
    BotActor,
    ChatIntake,
    ChatLog,
    DisplayErasure,
    DisplayUndo,
    Errands,
    EventLog,
    LinkHolder,
    LinkListeners,
    Links,
    OnAir,
    OverlayPages,
    Painter,
    Penalties,
    PlatformApps,
    PlatformCalls,
    Players,
    Remotes,
    Retention,
    Rulebook,
    RuleStore,
    TimedMessages,
    UrlLeftovers,
    Urls,
    WidgetStore,
    { provide: WidgetSupply, useExisting: WidgetStore },
  ],
  exports: [WidgetSupply],
})
export class StudioModule {}
