import type { Work } from '@stagedoor/journal';
import { pages } from '@stagedoor/kernel';
import { roleOf } from '../channel/channel';
import { channelIn } from '../channel/seats';
import type { Notifier } from '../notice/notifier';

/** Tells a member of the role that they have now, or that they have none, unless it was their own doing. */
export async function tellOfRole(notifier: Notifier, work: Work, id: string, to: string): Promise<void> {
  if (to === work.origin.person) return;
  const channel = await channelIn(work, id);
  const role = roleOf(channel, to);
  const notice = role
    ? {
        title: `Your role in “${channel.name}” is now ${role.title}`,
        text: 'Your apps can do no more there than that role allows.',
        page: pages.channel(id, 'roles'),
      }
    : {
        title: `You were removed from “${channel.name}”`,
        text: 'Your apps no longer reach it.',
        page: pages.home,
      };
  await notifier.tell(work, { to, kind: 'channel_changed', ...notice });
}
