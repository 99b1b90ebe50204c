import { PlatformFault } from '../fault';
import type { RemoteSettings } from '../remotes/remote';
import type { SocketGuard } from '../sockets';
import { MpdConnection, quote, type Command, type Pair } from './mpd-connection';
import type { NowPlaying, Player, Track, Window } from './player';

const STATES: Readonly<Record<string, NowPlaying['state']>> = { play: 'playing', pause: 'paused' };

/** MPD 0.21 or later. It would fetch a track or a playlist whose name is an address, so each is looked up first. */
export class Mpd implements Player {
  constructor(
    private readonly settings: RemoteSettings,
    private readonly guard: SocketGuard,
  ) {}

  nowPlaying(): Promise<NowPlaying> {
    return this.visit(async (mpd) => {
      const pairs = await mpd.ask(['status'], ['currentsong']);
      const {
        state = '',
        volume,
        elapsed,
        song,
      }: Partial<Record<string, string>> = Object.fromEntries(pairs);
      return {
        state: STATES[state] ?? 'stopped',
        volume: Number(volume) >= 0 ? Number(volume) : null,
        elapsedSeconds: elapsed === undefined ? null : Math.round(Number(elapsed)),
        position: song === undefined ? null : Number(song) + 1,
        track: tracksIn(pairs)[0] ?? null,
      };
    });
  }

  /** Tags first, and then the names of files, which is all that some tracks have. */
  search(words: readonly string[], { skip, take }: Window): Promise<Track[]> {
    const searchIn = (field: string): Command => {
      const filter = (words.length > 0 ? words : ['']).map((word) => `(${field} contains ${quote(word)})`);
      return ['search', `(${filter.join(' AND ')})`, 'window', `0:${skip + take}`];
    };
    return this.visit(async (mpd) => {
      const found = tracksIn(await mpd.ask(...(words.length > 0 ? ['any', 'file'] : ['file']).map(searchIn)));
      return [...new Map(found.map((track) => [track.file, track])).values()].slice(skip, skip + take);
    });
  }

  queue({ skip, take }: Window): Promise<Track[]> {
    return this.visit(async (mpd) =>
      skip < (await queueLength(mpd))
        ? tracksIn(await mpd.ask(['playlistinfo', `${skip}:${skip + take}`]))
        : [],
    );
  }

  enqueue(files: readonly string[]): Promise<void> {
    return this.visit(async (mpd) => {
      await requireTracks(mpd, files);
      await mpd.tell(...files.map((file): Command => ['add', file]));
    });
  }

  dequeue(position: number): Promise<void> {
    return this.visit(async (mpd) => {
      if (position > (await queueLength(mpd)))
        throw new PlatformFault('not_found', 'The queue is shorter than that.');
      await mpd.tell(['delete', position - 1]);
    });
  }

  play(playlist?: string): Promise<void> {
    return this.visit(async (mpd) => {
      const length = playlist === undefined ? await queueLength(mpd) : (await tracksOf(mpd, playlist)).length;
      if (length === 0)
        throw new PlatformFault('conflict', `The ${playlist === undefined ? 'queue' : 'playlist'} is empty.`);
      await (playlist === undefined
        ? mpd.tell(['play'])
        : mpd.tell(['clear'], ['load', playlist], ['play', 0]));
    });
  }

  pause(): Promise<void> {
    return this.visit((mpd) => mpd.tell(['pause', 1]));
  }

  skip(): Promise<void> {
    return this.visit((mpd) => mpd.tell(['next']));
  }

  setVolume(percent: number): Promise<void> {
    return this.visit((mpd) => mpd.tell(['setvol', percent]));
  }

  playlists(): Promise<string[]> {
    return this.visit(playlistsOf);
  }

  tracksOf(playlist: string): Promise<Track[]> {
    return this.visit((mpd) => tracksOf(mpd, playlist));
  }

  /** There is no command for an empty one, and `save` is the only one that will not overwrite. */
  createPlaylist(name: string): Promise<void> {
    return this.visit((mpd) => mpd.tell(['save', name], ['playlistclear', name]));
  }

  renamePlaylist(playlist: string, name: string): Promise<void> {
    return this.visit((mpd) => mpd.tell(['rename', playlist, name]));
  }

  addToPlaylist(playlist: string, files: readonly string[]): Promise<void> {
    return this.visit(async (mpd) => {
      // A playlist is an M3U file, in which such a line is a comment or loses its spaces.
      const odd = files.findIndex((file) => /^[#\s]|\s$/.test(file));
      if (odd >= 0)
        throw new PlatformFault(
          'refused',
          `The file of track ${odd + 1} starts with # or a space, which MPD cannot keep in a playlist. Rename it.`,
        );
      await requirePlaylist(mpd, playlist);
      await requireTracks(mpd, files);
      await mpd.tell(...files.map((file): Command => ['playlistadd', playlist, file]));
    });
  }

  removeFromPlaylist(playlist: string, position: number): Promise<void> {
    return this.visit(async (mpd) => {
      if (position > (await tracksOf(mpd, playlist)).length)
        throw new PlatformFault('not_found', 'The playlist is shorter than that.');
      await mpd.tell(['playlistdelete', playlist, position - 1]);
    });
  }

  deletePlaylist(playlist: string): Promise<void> {
    return this.visit((mpd) => mpd.tell(['rm', playlist]));
  }

  private visit<Result>(act: (mpd: MpdConnection) => Promise<Result>): Promise<Result> {
    return MpdConnection.visit(this.settings, this.guard, act);
  }
}

async function queueLength(mpd: MpdConnection): Promise<number> {
  return Number(new Map(await mpd.ask(['status'])).get('playlistlength'));
}

async function playlistsOf(mpd: MpdConnection): Promise<string[]> {
  return (await mpd.ask(['listplaylists'])).flatMap(([key, name]) => (key === 'playlist' ? name : [])).sort();
}

async function requirePlaylist(mpd: MpdConnection, playlist: string): Promise<void> {
  if (!(await playlistsOf(mpd)).includes(playlist))
    throw new PlatformFault('not_found', 'MPD has no playlist of that name.');
}

async function tracksOf(mpd: MpdConnection, playlist: string): Promise<Track[]> {
  await requirePlaylist(mpd, playlist);
  return tracksIn(await mpd.ask(['listplaylistinfo', playlist]));
}

async function requireTracks(mpd: MpdConnection, files: readonly string[]): Promise<void> {
  const found = tracksIn(
    await mpd.ask(...files.map((file): Command => ['find', `(file == ${quote(file)})`])),
  );
  const missing = files.findIndex((file) => !found.some((track) => track.file === file));
  if (missing >= 0)
    throw new PlatformFault(
      'not_found',
      `Track ${missing + 1} of those given is not in the library. Nothing was added.`,
    );
}

/** Each track starts with its `file`. */
function tracksIn(pairs: readonly Pair[]): Track[] {
  const tracks: Partial<Record<string, string>>[] = [];
  for (const [key, value] of pairs) {
    if (key === 'file') tracks.push({});
    const track = tracks.at(-1);
    if (track) track[key] ??= value;
  }
  return tracks.map(({ file = '', Title, Artist, Album, duration }) => ({
    // The operator can have queued a stream whose address holds a password.
    file: file.includes('://') ? (URL.parse(file)?.host ?? '') : file,
    title: Title ?? null,
    artist: Artist ?? null,
    album: Album ?? null,
    seconds: duration === undefined ? null : Math.round(Number(duration)),
  }));
}
