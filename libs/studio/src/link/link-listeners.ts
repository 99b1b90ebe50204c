import { Injectable } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { oneLine, printable } from '@stagedoor/kernel';
import type { ChatPlatform, Listener } from '@stagedoor/platforms';
import { ChatIntake } from '../chat/chat-intake';
import { ChatLog } from '../chat/chat-log';
import { complain } from '../complain';
import { EventLog } from '../event/event-log';
import { guardOf } from '../outside';
import type { Moorings } from './held-link';
import type { Link } from './link.tables';
import { Links } from './links';
import { PLATFORMS } from './platforms';

/** Joins a link's sessions to the channel: its chat, its events and its status. */
@Injectable()
export class LinkListeners {
  constructor(
    private readonly links: Links,
    private readonly intake: ChatIntake,
    private readonly chat: ChatLog,
    private readonly events: EventLog,
    private readonly settings: Settings,
  ) {}

  mooringsOf(link: Link): Moorings {
    const { links } = this;
    return {
      open: async (life) => {
        const { settings, trusted } = await links.settingsOf(link);
        return (PLATFORMS[link.platform] as unknown as ChatPlatform<object>).open(settings, {
          listener: { ...life, ...this.listenerFor(link) },
          guard: guardOf(trusted, this.settings),
          load: async () => (await links.settingsOf(link)).settings,
          save: (changed) => links.saveSettings(link, changed),
        });
      },
      setState: (state, detail) => links.setState(link, state, detail && printable(detail)),
      lapse: (detail) => links.lapse(link, detail),
      speak: (account, text, deliver) => this.chat.speak(link, account, text, deliver),
    };
  }

  private listenerFor(link: Link): Pick<Listener, 'message' | 'removed' | 'happening' | 'report'> {
    let reported = Promise.resolve();
    return {
      message: (message) => void this.intake.take(link, message).catch(complain),
      removed: (which) => void this.intake.remove(link, which).catch(complain),
      happening: (happening) => void this.events.take(link, happening).catch(complain),
      report: ({ title, category, ...rest }) => {
        const report = {
          ...rest,
          title: title && printable(title),
          category: category && oneLine(category, ''),
        };
        reported = reported.then(() => this.links.report(link, report)).catch(complain);
      },
    };
  }
}
