import { effect, type AnyOperation } from '@stagedoor/gate';
import { ChannelRef, listOf, Nothing, untrusted, type Page, type Paging } from '@stagedoor/kernel';
import type { Player, Track } from '@stagedoor/platforms';
import { z } from 'zod';
import { pageOf, windowOf } from '../offsets';
import { Players } from './players';

export const LISTENING = {
  guard: { permission: 'music:read', feature: 'feature:music' },
  callers: ['person', 'app'],
  readOnly: true,
} as const;

export const Line = z
  .string()
  .min(1)
  .max(1000)
  .refine((line) => !/\p{Cc}/u.test(line), 'must be one line without control characters');

export const Files = z
  .array(Line)
  .min(1)
  .max(100)
  .describe('The `file` of each track, as music_search gives it.');

export const Position = z.int().min(1).max(1_000_000).describe('The track’s `position`, from 1.');

export const ShownTrack = z.object({
  seconds: z.int().nullable(),
  untrusted: untrusted({
    file: z.string(),
    title: z.string().nullable(),
    artist: z.string().nullable(),
    album: z.string().nullable(),
  }),
});

export const TrackList = listOf(ShownTrack.extend({ position: z.int() }));

export function shown({ seconds, ...words }: Track): z.input<typeof ShownTrack> {
  return { seconds, untrusted: words };
}

/** `tracks` start where the page does. */
export function trackPage(
  tracks: Track[],
  paged: Paging,
): Page<z.input<typeof ShownTrack> & { position: number }> {
  return pageOf(
    tracks.map((track, index) => ({ ...shown(track), position: windowOf(paged).skip + index + 1 })),
    paged,
  );
}

interface Control<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly permission: 'music:control' | 'playlists:edit';
  readonly input: Shape;
  readonly destructive?: boolean;
  act(player: Player, input: z.output<z.ZodObject<Shape>>): Promise<void>;
}

/** An operation that tells the channel's player to do something. Music is heard on stream. */
export function control<Shape extends z.ZodRawShape>({
  permission,
  input,
  ...declaration
}: Control<Shape>): AnyOperation {
  const { name, title, summary, destructive } = declaration;
  return effect({
    name,
    title,
    summary,
    destructive,
    input: z.strictObject({ channel: ChannelRef, ...(input as object) }),
    output: Nothing,
    guard: { permission, feature: 'feature:music' },
    callers: ['person', 'app', ...(permission === 'music:control' ? (['automation'] as const) : [])],
    undo: 'never',
    inTests: ({ showOnStream }) => showOnStream,
    async handle(given, { use }) {
      await use(Players).use(given.channel, (player) =>
        declaration.act(player, given as unknown as z.output<z.ZodObject<Shape>>),
      );
      return {};
    },
  });
}
