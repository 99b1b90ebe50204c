import { z } from 'zod';
import { nodeType } from '../node-type';
import { Data, Line } from '../settings';

export const streamerbot = nodeType({
  type: 'streamerbot',
  title: 'Streamer.bot',
  summary: 'Starts an action in the channel’s Streamer.bot, and does not wait for its end.',
  settings: z.strictObject({ action: Line.min(1).describe('Its name.'), arguments: Data.optional() }),
  right: 'automations:edit',
  templates: { arguments: 'data' },
  action: {
    operation: () => 'streamerbot_run',
    input: (settings) => settings,
    result: () => ({ detail: 'Streamer.bot accepted the action.' }),
  },
});
