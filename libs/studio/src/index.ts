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
import { MediaRow } from './media/media';
import { uploads } from './media/media.events';
import { mediaOperations } from './media/media.operations';
import { musicOperations } from './music/music.operations';
import { playerOperations } from './music/player.operations';
import { playlistOperations } from './music/playlist.operations';
import { displaysView } from './overlay/display.view';
import { overlays } from './overlay/overlay';
import { overlayOperations } from './overlay/overlay.operations';
import { remoteOperations } from './remote/remote.operations';
import { RemoteRow } from './remote/remotes';
import { StudioModule } from './studio.module';
import { displayUrls, recipientsView } from './url/display-url';
import { urlOperations } from './url/url.operations';
import { UrlRow } from './url/urls';
import { showingOperations } from './widget/showing.operations';
import { widgets } from './widget/widget';
import { widgetOperations } from './widget/widget.operations';
import { AlertRow, ValueRow } from './widget/widget.tables';

export { OverlayPages } from './page/overlay-pages';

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
    ...remoteOperations,
    ...overlayOperations,
    ...widgetOperations,
    ...showingOperations,
    ...urlOperations,
    ...mediaOperations,
  ],
  events: [hookups, platformApps, botRules, overlays, widgets, displayUrls, uploads].flatMap(
    ({ events }) => events,
  ),
  projections: [sponsoredView(botRules), displaysView(overlays), displaysView(widgets), recipientsView],
  tables: [
    AlertRow,
    AppRow,
    BanRow,
    BotStateRow,
    EventRow,
    LinkRow,
    MediaRow,
    MessageRow,
    RemoteRow,
    UrlRow,
    ValueRow,
  ],
};
