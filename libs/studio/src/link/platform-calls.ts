import { Injectable } from '@nestjs/common';
import { hasFeature } from '@stagedoor/accounts';
import { Journal, newId } from '@stagedoor/journal';
import { fold, pages, Refusal } from '@stagedoor/kernel';
import type { Actions } from '@stagedoor/platforms';
import { ChatLog, type Room } from '../chat/chat-log';
import { refuse } from '../outside';
import { Errands } from './errands';
import type { Action, InputOf, OutputOf } from './held-link';
import { LinkHolder } from './link-holder';
import type { Link } from './link.tables';
import { Links } from './links';
import { traitsOf, type PlatformName } from './platforms';

/** Acts on a channel's platforms, from any process. */
@Injectable()
export class PlatformCalls {
  constructor(
    private readonly journal: Journal,
    private readonly links: Links,
    private readonly holder: LinkHolder,
    private readonly errands: Errands,
    private readonly chat: ChatLog,
  ) {}

  /** The connected platforms or, while there is none, the practice chat. */
  async platformsOf(channel: string): Promise<PlatformName[]> {
    const links = await this.linksOf(channel);
    return links.length > 0 ? links.map(({ platform }) => platform) : ['practice'];
  }

  /** Fails with a `Refusal`. */
  async act<One extends Action>(room: Room, action: One, input: InputOf<One>): Promise<OutputOf<One>> {
    const link = await this.requireLink(room);
    if (!link) return (await this.practise(room)[action]?.(input as never)) as OutputOf<One>;
    const held = await this.holder.find(link);
    return (await (held?.act(action, input) ?? this.errands.ask(link, action, input)).catch(
      refuse,
    )) as OutputOf<One>;
  }

  /** The room's link, which the practice chat has no need of. */
  private async requireLink({ channel, platform }: Room): Promise<Link | undefined> {
    if (platform === 'practice') return undefined;
    const link = (await this.linksOf(channel)).find((one) => one.platform === platform);
    const { title } = traitsOf(platform);
    const remedy = { page: pages.channel(channel, 'platforms') };
    if (!link) throw new Refusal('conflict', `${title} is not connected to this channel.`, remedy);
    if (link.state === 'needs_reconnection')
      throw new Refusal('effect_failed', `${title} needs reconnection. ${link.detail ?? ''}`, remedy);
    return link;
  }

  private async linksOf(channel: string): ReturnType<Links['of']> {
    const on = await this.journal.transact((work) => hasFeature(work, channel, 'feature:connections'));
    return on ? this.links.of(channel) : [];
  }

  /** Deletions and bans are kept in our own tables on every platform, and here that is all there is to them. */
  private practise(room: Room): Partial<Actions> {
    return {
      send: ({ text }) =>
        this.chat.speak(room, { id: '', name: 'Stagedoor' }, text, () => Promise.resolve({ id: newId() })),
      findViewer: ({ name }) => Promise.resolve({ id: fold(name), name }),
    };
  }
}
