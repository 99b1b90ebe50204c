import { z } from 'zod';
import { nodeType } from '../node-type';
import { Amount, byChoice, Line, numberIn } from '../settings';

export const music = nodeType({
  type: 'music',
  title: 'Music',
  summary: 'Plays, pauses or skips the music, sets its volume, or queues a track.',
  settings: byChoice(
    z.strictObject({
      action: z.enum(['play', 'pause', 'skip', 'set_volume', 'queue_add']),
      playlist: Line.min(1).optional().describe('For play: a playlist that replaces the queue.'),
      volume: Amount.optional().describe('From 0 to 100.'),
      file: Line.min(1).optional().describe('For queue_add: a track’s file in the library.'),
    }),
    'action',
    { play: [], pause: [], skip: [], set_volume: ['volume'], queue_add: ['file'] },
    { play: ['playlist'] },
  ),
  right: 'music:control',
  templates: { playlist: 'text', volume: 'text', file: 'text' },
  action: {
    operation: ({ action }) => `music_${action}`,
    input: ({ playlist, volume, file }) => ({
      ...(playlist !== undefined && { playlist }),
      ...(volume !== undefined && { volume: numberIn(volume, 'volume') }),
      ...(file !== undefined && { files: [file] }),
    }),
    result: () => ({ detail: 'The player did it.' }),
  },
});
