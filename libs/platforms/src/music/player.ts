export interface Track {
  /** How the player names it, and what its other methods take. */
  readonly file: string;
  readonly title: string | null;
  readonly artist: string | null;
  readonly album: string | null;
  readonly seconds: number | null;
}

export interface NowPlaying {
  readonly state: 'playing' | 'paused' | 'stopped';
  /** From 0 to 100, if the player has a mixer. */
  readonly volume: number | null;
  readonly elapsedSeconds: number | null;
  /** The track's place in the queue, from 1. */
  readonly position: number | null;
  readonly track: Track | null;
}

export interface Window {
  readonly skip: number;
  readonly take: number;
}

/** A music player. It plays only what is in its library, and each method fails with a `PlatformFault`. */
export interface Player {
  nowPlaying(): Promise<NowPlaying>;
  search(words: readonly string[], window: Window): Promise<Track[]>;
  queue(window: Window): Promise<Track[]>;
  enqueue(files: readonly string[]): Promise<void>;
  dequeue(position: number): Promise<void>;
  /** Goes on, or replaces the queue with a playlist and starts it. */
  play(playlist?: string): Promise<void>;
  pause(): Promise<void>;
  skip(): Promise<void>;
  setVolume(percent: number): Promise<void>;
  playlists(): Promise<string[]>;
  tracksOf(playlist: string): Promise<Track[]>;
  createPlaylist(name: string): Promise<void>;
  renamePlaylist(playlist: string, name: string): Promise<void>;
  addToPlaylist(playlist: string, files: readonly string[]): Promise<void>;
  removeFromPlaylist(playlist: string, position: number): Promise<void>;
  deletePlaylist(playlist: string): Promise<void>;
}
