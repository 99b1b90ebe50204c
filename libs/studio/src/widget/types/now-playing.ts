import { z } from 'zod';
import { OnAir } from '../../music/on-air';
import { look, widgetType } from './widget-type';

export const nowPlaying = widgetType({
  title: 'Now playing',
  settings: z
    .strictObject({ type: z.literal('now_playing'), ...look(28, 'left') })
    .describe('The track that is playing, and nothing while none is. Needs music:read.'),
  box: { x: 1400, y: 920, width: 480, height: 120 },
  right: 'music:read',
  show: async (_, { use, channel }) => ({ track: await use(OnAir).trackOf(channel) }),
});
