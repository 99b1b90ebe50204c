import { z } from 'zod';
import { nodeType } from '../node-type';
import { byChoice, Line } from '../settings';

const TAKES = {
  switch_scene: ['scene'],
  show_source: ['scene', 'source'],
  hide_source: ['scene', 'source'],
  mute: ['source'],
  unmute: ['source'],
  set_text: ['source', 'text'],
  enable_filter: ['source', 'filter'],
  disable_filter: ['source', 'filter'],
  save_replay: [],
};

/** Not trimmed, as a name in OBS can end in a space. */
const ObsName = z.string().min(1).max(200).optional();

export const obs = nodeType({
  type: 'obs',
  title: 'OBS',
  summary: 'Sends one request to the channel’s OBS. Names are as OBS has them.',
  settings: byChoice(
    z.strictObject({
      request: z.enum(Object.keys(TAKES) as (keyof typeof TAKES)[]),
      scene: ObsName.describe('To switch to, or in which to show or hide a source.'),
      source: ObsName,
      filter: ObsName,
      text: Line.optional().describe('For set_text.'),
    }),
    'request',
    TAKES,
  ),
  right: 'automations:edit',
  templates: { scene: 'text', text: 'text' },
  action: {
    operation: () => 'obs_request',
    input: (settings) => settings,
    result: () => ({ detail: 'OBS did it.' }),
  },
});
