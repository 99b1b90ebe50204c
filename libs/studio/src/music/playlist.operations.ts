import { effect } from '@stagedoor/gate';
import { ChannelRef, listOf, Name, untrusted, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { z } from 'zod';
import { byOffset, pageOf, windowOf } from '../offsets';
import { Players } from './players';
import { control, Files, Line, LISTENING, Position, TrackList, trackPage } from './tracks';

const permission = 'playlists:edit';

const playlist = Line.describe('A playlist’s name.');

/** A playlist is a file. */
const name = Name.refine((text) => !text.includes('/'), 'must not hold a slash')
  .refine((text) => Buffer.byteLength(text) <= 250, 'must be at most 250 bytes')
  .describe('The new name.');

const listPlaylists = effect({
  name: 'playlist_list',
  title: 'List playlists',
  summary: `List the music player’s playlists, by name. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, ...byOffset }),
  output: listOf(z.object({ untrusted: untrusted({ name: z.string() }) })),
  ...LISTENING,
  async handle({ channel, ...paged }, { use }) {
    const names = (await use(Players).use(channel, (player) => player.playlists())).slice(
      windowOf(paged).skip,
    );
    return pageOf(
      names.map((one) => ({ untrusted: { name: one } })),
      paged,
    );
  },
});

const showPlaylist = effect({
  name: 'playlist_get',
  title: 'Show a playlist',
  summary: `List a playlist’s tracks in their order. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, playlist, ...byOffset }),
  output: TrackList,
  ...LISTENING,
  async handle({ channel, playlist: named, ...paged }, { use }) {
    const tracks = await use(Players).use(channel, (player) => player.tracksOf(named));
    return trackPage(tracks.slice(windowOf(paged).skip), paged);
  },
});

const createPlaylist = control({
  name: 'playlist_create',
  title: 'Create a playlist',
  summary: 'Create an empty playlist. playlist_add fills it.',
  permission,
  input: { name },
  act: (player, input) => player.createPlaylist(input.name),
});

const renamePlaylist = control({
  name: 'playlist_rename',
  title: 'Rename a playlist',
  summary: 'Give a playlist a name that no other has.',
  permission,
  input: { playlist, name },
  act: (player, input) => player.renamePlaylist(input.playlist, input.name),
});

const fillPlaylist = control({
  name: 'playlist_add',
  title: 'Add tracks to a playlist',
  summary: 'Add tracks from the library to the end of a playlist.',
  permission,
  input: { playlist, files: Files },
  act: (player, input) => player.addToPlaylist(input.playlist, input.files),
});

const thinPlaylist = control({
  name: 'playlist_remove',
  title: 'Take a track out of a playlist',
  summary: 'Take one track out of a playlist.',
  permission,
  input: { playlist, position: Position },
  destructive: true,
  act: (player, input) => player.removeFromPlaylist(input.playlist, input.position),
});

const deletePlaylist = control({
  name: 'playlist_delete',
  title: 'Delete a playlist',
  summary: 'Delete a playlist. Its tracks stay in the library.',
  permission,
  input: { playlist },
  destructive: true,
  act: (player, input) => player.deletePlaylist(input.playlist),
});

export const playlistOperations = [
  listPlaylists,
  showPlaylist,
  createPlaylist,
  renamePlaylist,
  fillPlaylist,
  thinPlaylist,
  deletePlaylist,
];
