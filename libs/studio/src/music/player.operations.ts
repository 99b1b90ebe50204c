import { command, query, Settings } from '@stagedoor/gate';
import { ChannelRef, Nothing } from '@stagedoor/kernel';
import { Mpd } from '@stagedoor/platforms';
import { z } from 'zod';
import { guardOf, Host, Password, Port, refuse } from '../outside';
import { RemoteRow, Remotes } from '../remote/remotes';

const guard = { permission: 'connections:edit', feature: 'feature:music' } as const;

const showPlayer = query({
  name: 'music_player_get',
  title: 'Show the music player',
  summary: 'Say where a channel’s music player is, if it has one.',
  input: z.strictObject({ channel: ChannelRef }),
  output: z.object({ place: z.string().nullable() }),
  guard: { permission: 'music:read', feature: 'feature:music' },
  callers: ['person'],
  handle: async ({ channel }, { db }) => ({
    place: (await db.findOneBy(RemoteRow, { channel, remote: 'mpd' }))?.place ?? null,
  }),
});

const connectMpd = command({
  name: 'music_connect_mpd',
  title: 'Connect MPD',
  summary: 'Check that an MPD server answers, and make it the channel’s music player.',
  input: z.strictObject({ channel: ChannelRef, host: Host, port: Port.default(6600), password: Password }),
  output: Nothing,
  guard,
  guardNote: 'Only an admin’s address may be private.',
  callers: ['person'],
  async handle({ channel, ...address }, context) {
    const { work, use, once } = context;
    const [settings, trusted] = [address, context.isAdmin];
    await once('check', () => new Mpd(settings, guardOf(trusted, use(Settings))).nowPlaying().catch(refuse));
    await use(Remotes).save(work, channel, 'mpd', settings, trusted);
    return {};
  },
});

const disconnectPlayer = command({
  name: 'music_disconnect',
  title: 'Disconnect the music player',
  summary: 'Forget the channel’s music player. It plays on.',
  input: z.strictObject({ channel: ChannelRef }),
  output: Nothing,
  guard,
  callers: ['person'],
  async handle({ channel }, { work, use }) {
    await use(Remotes).remove(work, channel, 'mpd');
    return {};
  },
});

export const playerOperations = [showPlayer, connectMpd, disconnectPlayer];
