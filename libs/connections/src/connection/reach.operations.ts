import { Confirmations } from '@stagedoor/accounts';
import { command, findChannel, type CallContext } from '@stagedoor/gate';
import { ChannelRef, Id, Nothing } from '@stagedoor/kernel';
import { z } from 'zod';
import { requireEligible } from '../consent/consent.offer';
import { SourceDirectory } from '../consent/source-directory';
import { ownConnection } from './authority';
import { connections } from './connection';
import { addChannel, pickSource, removeChannel, switchWrite, type ConnectionRule } from './connection.rules';

const which = { connection: Id, channel: ChannelRef };

/** Changes what one of the person's connections has in a channel. To widen it, they must be able to give it anew. */
async function changeReach(
  { connection: id, channel: named }: { connection: string; channel: string },
  rule: (channel: string) => ConnectionRule,
  widens: boolean,
  { work, use, browser, seats }: CallContext,
): Promise<z.input<typeof Nothing>> {
  const before = await ownConnection(work, id);
  const channel = findChannel(seats, named) ?? named;
  work.attribute({ channel });
  if (widens) requireEligible(seats, channel);
  const changed = (await work.change(connections, id, rule(channel))) !== before;
  if (changed && widens && before.highRisk) await use(Confirmations).require(browser);
  return {};
}

const setWrite = command({
  name: 'connection_set_write',
  title: 'Switch Write & change',
  summary:
    'Let a connection write in a channel, or stop it. Widening a high-risk one needs `identity_confirm`.',
  input: z.strictObject({ ...which, write: z.boolean() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  handle: (input, context) =>
    changeReach(input, (channel) => switchWrite(channel, input.write), input.write, context),
});

const includeChannel = command({
  name: 'connection_add_channel',
  title: 'Add a channel to a connection',
  summary:
    'Let a connection reach another channel, with writing off. A high-risk one needs `identity_confirm`.',
  input: z.strictObject(which),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  handle: (input, context) => changeReach(input, addChannel, true, context),
});

const excludeChannel = command({
  name: 'connection_remove_channel',
  title: 'Take a channel out of a connection',
  summary: 'Cut a connection, and its automations, off from one channel.',
  input: z.strictObject(which),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  handle: (input, context) => changeReach(input, removeChannel, false, context),
});

const setSource = command({
  name: 'connection_set_source',
  title: 'Pick a source',
  summary:
    'Give a connection one of a channel’s sources, or take it away. Widening a high-risk one needs `identity_confirm`.',
  input: z.strictObject({ ...which, source: Id, on: z.boolean() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ source, on, ...input }, context) {
    const { work, use } = context;
    await changeReach(input, (channel) => pickSource(channel, source, on), on, context);
    if (on) await use(SourceDirectory).require(work, work.origin.channel ?? '', [source]);
    return {};
  },
});

export const reachOperations = [setWrite, setSource, includeChannel, excludeChannel];
