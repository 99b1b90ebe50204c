import { effect } from '@stagedoor/gate';
import { ChannelRef, listOf, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { z } from 'zod';
import { byOffset, pageOf, windowOf } from '../offsets';
import { Players } from './players';
import { control, Files, Line, LISTENING, Position, shown, ShownTrack, TrackList, trackPage } from './tracks';

const permission = 'music:control';

const nowPlaying = effect({
  name: 'music_now_playing',
  title: 'Show what is playing',
  summary: `Show the music player’s state, volume and track. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef }),
  output: z.object({
    state: z.enum(['playing', 'paused', 'stopped']),
    volume: z.int().nullable(),
    elapsedSeconds: z.int().nullable(),
    position: z.int().nullable().describe('The track’s place in the queue.'),
    track: ShownTrack.nullable(),
  }),
  ...LISTENING,
  async handle({ channel }, { use }) {
    const { track, ...rest } = await use(Players).use(channel, (player) => player.nowPlaying());
    return { ...rest, track: track && shown(track) };
  },
});

const search = effect({
  name: 'music_search',
  title: 'Search the music library',
  summary: `Find the tracks whose tags, or whose file’s name, hold some words. Without words, list the library. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, text: z.string().max(200).default(''), ...byOffset }),
  output: listOf(ShownTrack),
  ...LISTENING,
  async handle({ channel, text, ...paged }, { use }) {
    const words = text.normalize('NFC').match(/[^\s\p{Cc}]+/gu) ?? [];
    const tracks = await use(Players).use(channel, (player) => player.search(words, windowOf(paged)));
    return pageOf(tracks.map(shown), paged);
  },
});

const showQueue = effect({
  name: 'music_queue',
  title: 'Show the queue',
  summary: `List the music player’s queue in its order. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, ...byOffset }),
  output: TrackList,
  ...LISTENING,
  handle: async ({ channel, ...paged }, { use }) =>
    trackPage(await use(Players).use(channel, (player) => player.queue(windowOf(paged))), paged),
});

const enqueue = control({
  name: 'music_queue_add',
  title: 'Add tracks to the queue',
  summary: 'Add tracks from the library to the end of the queue.',
  permission,
  input: { files: Files },
  act: (player, { files }) => player.enqueue(files),
});

const dequeue = control({
  name: 'music_queue_remove',
  title: 'Take a track out of the queue',
  summary: 'Take one track out of the queue.',
  permission,
  input: { position: Position },
  destructive: true,
  act: (player, { position }) => player.dequeue(position),
});

const play = control({
  name: 'music_play',
  title: 'Play music',
  summary: 'Go on playing or, given a playlist, replace the queue with that and start it.',
  permission,
  input: { playlist: Line.optional().describe('A playlist’s name.') },
  destructive: true,
  act: (player, { playlist }) => player.play(playlist),
});

const pause = control({
  name: 'music_pause',
  title: 'Pause the music',
  summary: 'Pause the music. music_play goes on from there.',
  permission,
  input: {},
  act: (player) => player.pause(),
});

const skip = control({
  name: 'music_skip',
  title: 'Skip a track',
  summary: 'Go on to the next track in the queue.',
  permission,
  input: {},
  act: (player) => player.skip(),
});

const setVolume = control({
  name: 'music_set_volume',
  title: 'Set the volume',
  summary: 'Set the music’s volume, from 0 to 100.',
  permission,
  input: { volume: z.int().min(0).max(100) },
  act: (player, { volume }) => player.setVolume(volume),
});

export const musicOperations = [
  nowPlaying,
  search,
  showQueue,
  enqueue,
  dequeue,
  play,
  pause,
  skip,
  setVolume,
];
