import type { Actions, Ban, StreamReport } from '../chat-platform';
import { PlatformFault } from '../fault';
import type { Answer, Helix } from './helix';

const MOST_BAN_PAGES = 50;

interface Sent {
  readonly message_id: string;
  readonly is_sent: boolean;
  readonly drop_reason?: { readonly code: string; readonly message: string } | null;
}

interface Banned {
  readonly user_id: string;
  readonly user_login: string;
  readonly expires_at: string;
}

interface Stream {
  readonly title: string;
  readonly game_name: string;
  readonly viewer_count: number;
  readonly started_at: string;
}

/** The broadcaster's own account both speaks and moderates. */
export function twitchActions(helix: Helix, broadcaster_id: string): Actions {
  const asModerator = { broadcaster_id, moderator_id: broadcaster_id };
  const ban = async (data: { user_id: string; reason?: string; duration?: number }): Promise<void> => {
    await helix.call({ method: 'POST', url: 'moderation/bans', query: asModerator, jsonBody: { data } });
  };
  return {
    async send({ text, replyTo }) {
      const jsonBody = {
        broadcaster_id,
        sender_id: broadcaster_id,
        message: text,
        reply_parent_message_id: replyTo,
      };
      const [sent] = (await helix.call<Sent>({ method: 'POST', url: 'chat/messages', jsonBody })).data;
      if (!sent) throw new PlatformFault('unknown', 'Twitch did not say whether it sent the message.');
      if (sent.is_sent) return { id: sent.message_id };
      const { code = 'no code', message = 'no reason given' } = sent.drop_reason ?? {};
      throw new PlatformFault('refused', `Twitch dropped the message (${code}): ${message}`);
    },
    async delete({ id }) {
      // Without an id, this very request clears the whole chat.
      if (!id) throw new PlatformFault('not_found', 'The message has no id on Twitch.');
      await helix.call({
        method: 'DELETE',
        url: 'moderation/chat',
        query: { ...asModerator, message_id: id },
      });
    },
    timeout: ({ viewer, seconds, reason }) => ban({ user_id: viewer.id, duration: seconds, reason }),
    ban: ({ viewer, reason }) => ban({ user_id: viewer.id, reason }),
    async unban({ viewer }) {
      await helix.call({
        method: 'DELETE',
        url: 'moderation/bans',
        query: { ...asModerator, user_id: viewer.id },
      });
    },
    async findViewer({ name }) {
      const query = { login: name.toLowerCase() };
      const [user] = /^\w{1,25}$/.test(name)
        ? (await helix.call<{ id: string; display_name: string }>({ url: 'users', query })).data
        : [];
      if (!user) throw new PlatformFault('not_found', 'Twitch has no account of that name.');
      return { id: user.id, name: user.display_name };
    },
    async listBans() {
      const bans: Ban[] = [];
      let after: string | undefined;
      for (let pages = 0; pages < MOST_BAN_PAGES; pages++) {
        const query = { broadcaster_id, first: '100', after };
        const { data, pagination }: Answer<Banned> = await helix.call({ url: 'moderation/banned', query });
        bans.push(
          ...data.map((one) => ({
            viewer: { id: one.user_id, name: one.user_login },
            until: one.expires_at || null,
          })),
        );
        after = pagination?.cursor;
        if (!after) return bans;
      }
      throw new PlatformFault(
        'refused',
        `Twitch lists more than the limit of ${MOST_BAN_PAGES * 100} bans. See them there.`,
      );
    },
  };
}

export async function streamOf(helix: Helix, user_id: string): Promise<StreamReport> {
  const [stream] = (await helix.call<Stream>({ url: 'streams', query: { user_id } })).data;
  if (!stream) return { live: false, viewers: null, startedAt: null };
  return {
    live: true,
    title: stream.title,
    category: stream.game_name,
    viewers: stream.viewer_count,
    startedAt: new Date(stream.started_at).toISOString(),
  };
}
