import { randomUUID } from 'node:crypto';
import type { EventSubWsListener } from '@twurple/eventsub-ws';
import type { Happening, Level, Listener } from '../chat-platform';

export type Subscription = ReturnType<EventSubWsListener['onStreamOnline']>;

/** From the highest down. */
const LEVEL_OF_BADGE: readonly [string, Level][] = [
  ['broadcaster', 'broadcaster'],
  ['lead_moderator', 'moderator'],
  ['moderator', 'moderator'],
  ['vip', 'vip'],
  ['subscriber', 'subscriber'],
  ['founder', 'subscriber'],
];

/** What we hear of a channel, in our own terms. twurple drops a delivery that repeats, or that is over ten minutes old. */
export function subscribe(
  events: EventSubWsListener,
  us: string,
  listener: Pick<Listener, 'message' | 'removed' | 'happening' | 'report'>,
): Subscription[] {
  const happen = (type: Happening['type'], details: Partial<Happening> = {}): void => {
    listener.happening({ id: randomUUID(), type, ...details });
  };
  const tierOf = (tier: string): number => Number(tier) / 1000;
  return [
    events.onChannelChatMessage(us, us, (event) => {
      const guest = (event.sourceBroadcasterId ?? us) !== us;
      const [, level = 'viewer'] = LEVEL_OF_BADGE.find(([badge]) => event.hasBadge(badge)) ?? [];
      const { chatterId: id, chatterName: login, chatterDisplayName: shown } = event;
      // A display name in another script is not one by which the viewer can be found or mentioned.
      const viewer = { id, name: shown.toLowerCase() === login ? shown : login };
      listener.message({ id: event.messageId, viewer, level, text: event.messageText, guest });
    }),
    events.onChannelChatMessageDelete(us, us, ({ messageId }) => {
      listener.removed({ message: messageId });
    }),
    events.onChannelChatClearUserMessages(us, us, ({ userId }) => {
      listener.removed({ viewer: userId });
    }),
    events.onChannelChatClear(us, us, () => {
      listener.removed({});
    }),
    events.onChannelFollow(us, us, ({ userId, userDisplayName, followDate }) => {
      happen('follow', { id: `follow ${userId} ${followDate.getTime()}`, name: userDisplayName });
    }),
    events.onChannelSubscription(us, ({ isGift, userDisplayName, tier }) => {
      // A bundle is one gift, which has an event of its own.
      if (!isGift) happen('subscription', { name: userDisplayName, amount: 1, tier: tierOf(tier) });
    }),
    events.onChannelSubscriptionMessage(us, ({ userDisplayName, cumulativeMonths, tier, messageText }) => {
      happen('subscription', {
        name: userDisplayName,
        amount: cumulativeMonths,
        tier: tierOf(tier),
        message: messageText,
      });
    }),
    events.onChannelSubscriptionGift(us, ({ isAnonymous, gifterDisplayName, amount, tier }) => {
      happen('gift', { name: isAnonymous ? null : gifterDisplayName, amount, tier: tierOf(tier) });
    }),
    events.onChannelCheer(us, ({ isAnonymous, userDisplayName, bits, message }) => {
      happen('cheer', { name: isAnonymous ? null : userDisplayName, amount: bits, message });
    }),
    events.onChannelRaidTo(us, ({ raidingBroadcasterDisplayName, viewers }) => {
      happen('raid', { name: raidingBroadcasterDisplayName, amount: viewers });
    }),
    events.onStreamOnline(us, ({ id, startDate }) => {
      listener.report({ live: true, startedAt: startDate.toISOString() });
      happen('online', { id: `online ${id}` });
    }),
    events.onStreamOffline(us, () => {
      listener.report({ live: false, viewers: null, startedAt: null });
      happen('offline');
    }),
    events.onChannelUpdate(us, ({ streamTitle, categoryName }) => {
      listener.report({ title: streamTitle, category: categoryName });
    }),
  ];
}
