import { describe, expect, it } from '@jest/globals';
import { connect, graphOf, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const HOOK = graphOf(
  ['manual'],
  ['webhook', { url: 'https://user:pw@hooks.example/secret', body: { key: 'k' } }],
);
const PLAIN = graphOf(['manual']);

/** An app that may build automations but holds no high-risk right, and a webhook automation of its person's. */
async function builder() {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel], groups: ['read', 'automations'] });
  const create = async (caller, graph) => {
    const { id } = await caller.call('automation_create', { channel, name: 'Bell', ...graph });
    return { channel, automation: id };
  };
  return { owner, channel, assistant, create, hook: await create(owner, HOOK) };
}

it('an app creates, reads, changes, switches and deletes its own automation', async () => {
  const { channel, assistant, create, hook } = await builder();
  const own = await create(assistant, PLAIN);
  const slower = graphOf(['manual'], ['delay', { seconds: 5 }]);
  await assistant.call('automation_update', { ...own, name: 'Gong', ...slower });
  await assistant.call('automation_set_enabled', { ...own, enabled: false });
  expect(await assistant.call('automation_get', own)).toMatchObject({
    name: 'Gong',
    enabled: false,
    own: true,
    sponsors: ['Test Assistant'],
    ...slower,
  });

  await assistant.call('automation_delete', own);
  expect(await assistant.list('automation_list', { channel })).toMatchObject([{ id: hook.automation }]);
  await expect(assistant.call('automation_get', own)).rejects.toMatchObject({ code: 'not_found' });
});

describe('without automations:edit, an app', () => {
  const lacksEdit = (what) => ({
    code: 'right_not_granted',
    message: expect.stringMatching(new RegExp(`^${what} needs .*automations:edit`)),
  });

  it('sees only the host of a webhook', async () => {
    const { owner, assistant, hook } = await builder();
    expect((await assistant.call('automation_get', hook)).nodes[1].settings).toEqual({
      host: 'hooks.example',
    });
    expect((await owner.call('automation_get', hook)).nodes).toEqual(HOOK.nodes);
  });

  it('cannot create a webhook, add one, or run someone else’s', async () => {
    const { assistant, create, hook } = await builder();
    const own = await create(assistant, PLAIN);
    const refusal = lacksEdit('The webhook node “n1”');
    await expect(create(assistant, HOOK)).rejects.toMatchObject(refusal);
    await expect(assistant.call('automation_update', { ...own, ...HOOK })).rejects.toMatchObject(refusal);
    await expect(assistant.call('automation_run', hook)).rejects.toMatchObject(refusal);
  });

  it('cannot set off a webhook that a person added to its own automation', async () => {
    const { owner, assistant, create } = await builder();
    const own = await create(assistant, PLAIN);
    await owner.call('automation_update', { ...own, ...HOOK });
    await owner.call('automation_set_enabled', { ...own, enabled: false });
    await expect(assistant.call('automation_set_enabled', { ...own, enabled: true })).rejects.toMatchObject(
      lacksEdit('The webhook node “n1”'),
    );
  });

  it.each([
    ['automation_update', { name: 'Mine now' }],
    ['automation_set_enabled', { enabled: false }],
    ['automation_delete', {}],
  ])('cannot use %s on someone else’s', async (tool, input) => {
    const { owner, assistant, create } = await builder();
    await expect(assistant.call(tool, { ...(await create(owner, PLAIN)), ...input })).rejects.toMatchObject(
      lacksEdit('Changing someone else’s automation'),
    );
  });
});

it('a change that rests on an older revision is refused', async () => {
  const { owner, hook } = await builder();
  const { revision } = await owner.call('automation_get', hook);
  await owner.call('automation_update', { ...hook, revision, name: 'Gong' });
  await expect(owner.call('automation_update', { ...hook, revision, ...PLAIN })).rejects.toMatchObject({
    code: 'conflict',
  });
});

it('a change that breaks the graph is refused whole', async () => {
  const { owner, hook } = await builder();
  await expect(
    owner.call('automation_update', { ...hook, name: 'Gong', nodes: PLAIN.nodes }),
  ).rejects.toThrow('no node has the id “n1”');
  expect(await owner.call('automation_get', hook)).toMatchObject({ name: 'Bell', ...HOOK });
});

it.each([
  ['at most 100 nodes', graphOf(['manual'], ...Array(100).fill(['delay', { seconds: 1 }]))],
  ['one of timer, manual, event', graphOf(['sundial'])],
  ['nodes.0.settings.everySeconds', graphOf(['timer', { everySeconds: 0 }])],
  ['must be an http or https address', graphOf(['manual'], ['webhook', { url: 'file:///etc/passwd' }])],
])('a graph is refused with “%s”', async (cause, graph) => {
  const { owner, create } = await builder();
  await expect(create(owner, graph)).rejects.toThrow(cause);
});
