import { sponsoredView } from '@stagedoor/connections';
import type { Area } from '@stagedoor/gate';
import { botOperations } from './bot/bot.operations';
import { botRules, BotStateRow } from './bot/rule-store';
import { BanRow } from './chat/bans';
import { MessageRow } from './chat/chat-log';
import { chatQueries } from './chat/chat.queries';
import { moderationOperations } from './chat/moderation.operations';
import { sayAsViewer } from './chat/practice.operation';
import { sendingOperations } from './chat/sending.operations';
import { EventRow } from './event/event-log';
import { eventOperations } from './event/event.operations';
import { hookups, platformApps } from './link/hookup';
import { linkOperations } from './link/link.operations';
import { linkQueries } from './link/link.queries';
import { AppRow, LinkRow } from './link/link.tables';
import { twitchOperations } from './link/twitch.operations';
import { musicOperations } from './music/music.operations';
import { playerOperations } from './music/player.operations';
import { PlayerRow } from './music/players';
import { playlistOperations } from './music/playlist.operations';
import { StudioModule } from './studio.module';

export const studio: Area = {
  module: StudioModule,
  operations: [
    ...linkQueries,
    ...linkOperations,
    ...twitchOperations,
    ...chatQueries,
    ...sendingOperations,
    ...moderationOperations,
    sayAsViewer,
    ...eventOperations,
    ...botOperations,
    ...playerOperations,
    ...musicOperations,
    ...playlistOperations,
  ],
  events: [...hookups.events, ...platformApps.events, ...botRules.events],
  projections: [sponsoredView(botRules)],
  tables: [AppRow, BanRow, BotStateRow, EventRow, LinkRow, MessageRow, PlayerRow],
};
