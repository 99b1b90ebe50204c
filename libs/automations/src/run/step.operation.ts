import { command } from '@stagedoor/gate';
import { ChannelRef, Nothing } from '@stagedoor/kernel';
import { z } from 'zod';

/** How a node that performs no operation of its own, such as a trigger or a delay, passes the gate. */
export const takeStep = command({
  name: 'automation_step',
  title: 'Take a step of a run',
  summary: 'Go on with a run.',
  input: z.strictObject({ channel: ChannelRef }),
  inTests: () => true,
  output: Nothing,
  guard: { permission: 'automations:execute', feature: 'feature:automations' },
  callers: ['automation'],
  undo: 'never',
  handle: () => ({}),
});
