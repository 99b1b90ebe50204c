import { afterAll, beforeAll, expect, it, jest } from '@jest/globals';
import { Leftovers } from '@stagedoor/connections';
import { connect, eventually, graphOf, Receiver, useServer } from '@stagedoor/testing';

const server = useServer();
let receiver;

beforeAll(async () => {
  receiver = await Receiver.start();
});
afterAll(() => receiver.close());

/** An app that created one automation and renamed one of its person's. A third it never touched. */
async function scene() {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel] });
  const { connection } = assistant;
  const create = async (caller, name) => {
    const graph = graphOf(['manual'], ['webhook', { url: receiver.url(`/${channel}`) }]);
    return (await caller.call('automation_create', { channel, name, ...graph })).id;
  };
  const made = await create(assistant, 'made');
  const changed = await create(owner, 'before');
  await create(owner, 'untouched');
  await assistant.call('automation_update', { channel, automation: changed, name: 'changed' });

  const byName = (items, field) => Object.fromEntries(items.map((item) => [item.name, item[field]]));
  return {
    owner,
    channel,
    assistant,
    made,
    disconnect: (choice) => owner.call('connection_disconnect', { connection, ...choice }),
    states: async () => byName(await owner.list('connection_leftovers', { connection }), 'state'),
    enabled: async () => byName(await owner.list('automation_list', { channel }), 'enabled'),
    async run(automation) {
      await owner.call('automation_run', { channel, automation });
      return eventually(async () => {
        const [run] = await owner.list('automation_runs', { channel, automation });
        expect(run.status).not.toBe('running');
        return run;
      });
    },
  };
}

it('what an app created or changed is listed, and switched off at Disconnect', async () => {
  const { disconnect, states, enabled } = await scene();
  expect(await states()).toEqual({ made: 'on', changed: 'on' });

  await disconnect();
  await eventually(async () => expect(await states()).toEqual({ made: 'stopped', changed: 'stopped' }));
  expect(await enabled()).toEqual({ made: false, changed: false, untouched: true });
});

it('what is kept goes on as the person’s own', async () => {
  const { owner, channel, made, disconnect, states, run } = await scene();
  await disconnect({ keep: [made] });
  await eventually(async () => expect(await states()).toEqual({ made: 'kept', changed: 'stopped' }));

  expect(await owner.call('automation_get', { channel, automation: made })).toMatchObject({
    own: true,
    sponsors: [],
  });
  expect(await run(made)).toMatchObject({ status: 'succeeded' });
});

it('a mistyped id to keep disconnects nothing', async () => {
  const { assistant, disconnect } = await scene();
  await expect(disconnect({ keep: ['mistyped'] })).rejects.toThrow('nothing with the id mistyped');
  expect(await assistant.status()).toBe(200);
});

it('what a cascade switched off can be switched on as mine, singly or all at once', async () => {
  const { owner, channel, assistant, made, disconnect, states, run } = await scene();
  const adopt = (ids) => owner.call('connection_adopt', { connection: assistant.connection, ids });
  await disconnect();
  await eventually(async () => expect(await states()).toEqual({ made: 'stopped', changed: 'stopped' }));

  await adopt([made]);
  expect(await states()).toEqual({ made: 'resumed', changed: 'stopped' });
  expect(await adopt()).toEqual({ adopted: 1, refused: [] });
  expect(await owner.list('automation_list', { channel })).toMatchObject(
    Array(3).fill({ enabled: true, own: true, sponsors: [] }),
  );
  expect(await run(made)).toMatchObject({ status: 'succeeded' });
});

it('a deleted channel takes its automations with it', async () => {
  const { owner, channel, states } = await scene();
  await owner.confirm();
  await owner.call('channel_delete', { channel });
  const left = `SELECT 1 FROM events JOIN contents ON contents.id = content_id WHERE channel = $1`;
  await eventually(async () => expect(await server.sql(left, [channel])).toEqual([]));
  expect(await states()).toEqual({});
});

it('everything can be kept at once', async () => {
  const { disconnect, states } = await scene();
  await disconnect({ switchOffAutomations: false });
  await eventually(async () => expect(await states()).toEqual({ made: 'kept', changed: 'kept' }));
});

it('“Keep as mine” takes an automation out of what the app leaves', async () => {
  const { owner, channel, made, states } = await scene();
  await owner.call('automation_keep', { channel, automation: made });
  expect(await states()).toEqual({ changed: 'on' });
});

it('an app that signs itself out keeps nothing running', async () => {
  const { assistant, states } = await scene();
  await assistant.app.revoke(assistant.tokens.refresh_token);
  await eventually(async () => expect(await states()).toEqual({ made: 'stopped', changed: 'stopped' }));
});

it('an automation stops acting at the instant of Disconnect, however late the cascade is', async () => {
  const { channel, made, disconnect, enabled, run } = await scene();
  let resume;
  const late = new Promise((resolve) => (resume = resolve));
  const release = jest.spyOn(server.get(Leftovers), 'release').mockReturnValue(late);
  await disconnect();

  expect(await run(made)).toMatchObject({ status: 'skipped', reason: expect.stringContaining('has ended') });
  expect(await enabled()).toMatchObject({ made: true });
  expect(receiver.at(`/${channel}`)).toEqual([]);
  release.mockRestore();
  resume();
});
