import { describe, expect, it } from '@jest/globals';
import { MINUTE } from '@stagedoor/kernel';
import {
  advanceClock,
  eventually,
  graphOf,
  LiveChannel,
  Upstream,
  useServer,
  withSource,
} from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });

const waitingFor = (owner, count = 1) =>
  eventually(async () => {
    const calls = await owner.list('approval_list');
    expect(calls).toHaveLength(count);
    return calls[0];
  });

async function asking(approval = 'writes') {
  const live = await LiveChannel.open(server);
  const { connection } = live.assistant;
  await live.owner.call('connection_set_approval', { connection, approval });
  const answer = async (approve) =>
    live.owner.call('approval_answer', { approval: (await waitingFor(live.owner)).id, approve });
  return {
    live,
    connection,
    answer,
    say: (text = 'Hello') =>
      live.app('chat_send', { text }).then(
        () => 'sent',
        ({ code }) => code,
      ),
  };
}

it('a write waits, shows its exact arguments, which are stored encrypted, and goes through when it is approved', async () => {
  const { live, answer, say } = await asking();
  const call = say('A marker');
  expect(await waitingFor(live.owner)).toMatchObject({
    tool: 'chat_send',
    channelName: 'Night Owls',
    arguments: { channel: live.channel, text: 'A marker' },
  });
  expect([
    JSON.stringify(await server.sql('SELECT * FROM approvals')).includes('A marker'),
    await live.posted(),
  ]).toEqual([false, []]);
  await live.app('chat_read');
  await answer(true);
  expect([await call, await live.posted(), await server.sql('SELECT * FROM approvals')]).toEqual([
    'sent',
    ['A marker'],
    [],
  ]);
});

it('after 25 s it says where to approve, and an approval is for the same call, once, for ten minutes', async () => {
  const [first, second] = [await asking(), await asking()];
  const refusals = await Promise.all(
    [first, second].map(({ live }) => live.app('chat_send', { text: 'Hello' }).catch((error) => error)),
  );
  expect(refusals[0]).toMatchObject({
    code: 'approval_required',
    message: expect.stringContaining('/dashboard/approvals'),
  });
  for (const { answer } of [first, second]) await answer(true);
  expect(await server.sql('SELECT arguments FROM approvals')).toEqual([
    { arguments: null },
    { arguments: null },
  ]);

  const other = first.say('Other words');
  await first.answer(false);
  const both = [first.say(), first.say()];
  await first.answer(false);
  expect([await other, (await Promise.all(both)).sort(), await first.live.posted()]).toEqual([
    'approval_denied',
    ['approval_denied', 'sent'],
    ['Hello'],
  ]);

  advanceClock(10 * MINUTE);
  const late = second.say();
  await second.answer(false);
  expect(await late).toBe('approval_denied');
}, 120_000);

it('access is checked again when the call runs, and nobody else can see or answer it', async () => {
  const { live, connection, answer, say } = await asking();
  const call = say();
  const { id: approval } = await waitingFor(live.owner);
  const stranger = await server.admin();
  expect(await stranger.list('approval_list')).toEqual([]);
  await expect(stranger.call('approval_answer', { approval, approve: true })).rejects.toMatchObject({
    code: 'not_found',
  });
  await live.person('connection_set_write', { connection, write: false });
  await answer(true);
  expect(await call).toBe('write_switch_off');
});

describe('for high-risk calls only,', () => {
  it('a call waits if it takes a high-risk right, also one that only what is stored calls for', async () => {
    const { live, answer, say } = await asking('high_risk');
    expect(await say()).toBe('sent');
    const automation = await live.build(graphOf(['manual']), live.person);
    const deleting = live.app('automation_delete', { automation });
    expect(await waitingFor(live.owner)).toMatchObject({ tool: 'automation_delete', highRisk: true });
    expect(await live.list('automation_list')).toHaveLength(1);
    await answer(true);
    await deleting;
    expect(await live.list('automation_list')).toEqual([]);
  });

  it('a source’s high-risk tool is not called before it is approved', async () => {
    const upstream = await Upstream.start();
    const { owner, assistant, namespace, which } = await withSource(server, upstream.url);
    await owner.call('source_class_tools', { ...which, tools: [{ name: 'echo', class: 'high_risk' }] });
    await owner.call('connection_set_approval', { connection: assistant.connection, approval: 'high_risk' });
    const call = assistant.call(`${namespace}_echo`, { text: 'Hi' });
    const { id: approval } = await waitingFor(owner);
    expect(upstream.sent('tools/call')).toEqual([]);
    await owner.call('approval_answer', { approval, approve: true });
    await call;
    expect(upstream.sent('tools/call')).toHaveLength(1);
    await upstream.stop();
  });
});
