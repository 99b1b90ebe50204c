import {
  ChannelEventType,
  fold,
  LEVELS,
  Name,
  printable,
  type TestMark,
  type Variables,
} from '@stagedoor/kernel';
import { z } from 'zod';
import type { Node } from '../graph/graph';
import { typeOf } from '../nodes/node-types';

export const Sample = z.strictObject({
  trigger: Name.optional().describe('The id of the trigger to try. By default, the first.'),
  event: ChannelEventType.optional().describe('By default, the type that the trigger waits for.'),
  user: Name.default('SampleViewer'),
  message: z.string().max(500).optional().describe('By default, one that sets the trigger off.'),
  amount: z.int().min(0).default(25),
  level: z.enum(LEVELS).optional().describe('By default, the lowest that the trigger takes.'),
  test: z.boolean().default(false).describe('Whether it is a test event.'),
  show_on_stream: z.boolean().default(false),
});
export type Sample = z.output<typeof Sample>;

/** What any trigger's settings may say of what sets it off. */
const Wishes = z
  .object({ type: ChannelEventType, command: z.string(), words: z.array(z.string()), level: z.enum(LEVELS) })
  .partial();

/** The variables with which a trigger fires on the sample, if it does. */
export function fire(node: Node, sample: Sample, test: TestMark | null): Variables | undefined {
  const { trigger } = typeOf(node);
  const wishes = Wishes.parse(node.settings);
  const {
    user: name,
    amount,
    event: type = wishes.type ?? 'follow',
    level = wishes.level ?? 'viewer',
  } = sample;
  const text = printable(
    sample.message ??
      wishes.words?.[0]?.replace(/^\*|\*$/g, '') ??
      (wishes.command ? `!${wishes.command}` : 'This is a sample.'),
  );
  const from = { platform: 'practice', name };
  if (trigger?.onEvent)
    return trigger.onEvent(node.settings)({ ...from, type, message: text, amount, tier: 1, test });
  if (test) return undefined;
  return trigger?.onChat
    ? trigger.onChat(node.settings)({
        ...from,
        id: 'sample',
        channel: '',
        level,
        text,
        foldedText: fold(text),
      })
    : {};
}
