import { expect, it } from '@jest/globals';
import { ALL_RIGHTS, DAY, later, MINUTE, now } from '@stagedoor/kernel';
import { advanceClock, connect, useServer } from '@stagedoor/testing';
import fc from 'fast-check';

const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' }, 'api');

const ACCESS = [
  'paused',
  'channel_not_found',
  'right_not_granted',
  'role_lacks_right',
  'feature_off',
  'write_switch_off',
];

async function team() {
  const { owner, channel } = await server.owner();
  const rights = ALL_RIGHTS.filter((right) => right !== 'channel:own');
  const { id: role } = await owner.call('role_create', { channel, title: 'Crew', rights });
  const member = await server.member(owner, channel, role);
  const app = await connect(member, { channels: [channel], groups: ['read', 'chat_send', 'overlays'] });
  const { connection } = app;
  const switches = {
    write: (write) => member.call('connection_set_write', { connection, channel, write }),
    pause: (on) => member.call(on ? 'connection_resume' : 'connection_pause', { connection }),
    pauseAll: (on) => owner.call(on ? 'channel_apps_resume' : 'channel_apps_pause', { channel }),
    feature: (on) => owner.call('feature_set', { channel, feature: 'feature:overlays', on }),
    role: (on) =>
      owner.call('role_update', {
        channel,
        role,
        rights: rights.filter((right) => on || right !== 'chat:send'),
      }),
    channel: (on) =>
      member.call(on ? 'connection_add_channel' : 'connection_remove_channel', { connection, channel }),
  };
  const verdict = async (tool, moment) => {
    const { channels, causes } = await member.call('audit_access_at', { connection, ...moment });
    const { code, cause } = channels[0].tools.find((one) => one.tool === tool);
    return [code, causes.find(({ id }) => id === cause).type];
  };
  return { owner, member, channel, app, connection, switches, verdict };
}

it('agrees with the decision that is on record for each past call, also one that raced a change', async () => {
  const step = fc.tuple(
    fc.constantFrom('write', 'pause', 'pauseAll', 'feature', 'role', 'channel'),
    fc.integer({ min: 0, max: 4 }).map((number) => number > 1),
  );
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 8 }), async (steps) => {
    const { member, channel, app, connection, switches, verdict } = await team();
    for (const [name, on] of steps) {
      const calls = [['chat_send', { text: 'Hi' }], ['overlay_list'], ['chat_read']].map(([tool, input]) =>
        app.call(tool, { channel, ...input }),
      );
      await Promise.allSettled([switches[name](on), ...calls]);
    }
    for (const { id, tool, code } of await member.list('activity_list', { connection })) {
      const [then] = await verdict(tool, { entry: id });
      expect([tool, then]).toEqual([tool, ACCESS.includes(code) ? code : null]);
      seen.add(then);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8, endOnFailure: true });
  expect([...seen].sort()).toEqual([...ACCESS, null].sort());
});

it('names the event that made it so, at any time up to and after the connection’s end', async () => {
  const { member, connection, switches, verdict } = await team();
  const moments = [];
  for (const change of [
    () => undefined,
    () => switches.role(false),
    () => switches.feature(false),
    () => switches.role(true),
    () => switches.write(false),
    () => member.call('connection_disconnect', { connection }),
  ]) {
    await change();
    moments.push({ at: now().toISOString() });
    advanceClock(MINUTE);
  }
  expect(await Promise.all(moments.map((moment) => verdict('chat_send', moment)))).toEqual([
    [null, 'ConsentGiven'],
    ['role_lacks_right', 'RoleSaved'],
    ['role_lacks_right', 'RoleSaved'],
    [null, 'RoleSaved'],
    ['write_switch_off', 'WriteSwitched'],
    ['connection_ended', 'ConnectionRevoked'],
  ]);
  expect(await verdict('overlay_list', moments[4])).toEqual(['feature_off', 'FeatureSwitched']);
  await expect(verdict('chat_send', { at: later(now(), -DAY).toISOString() })).rejects.toThrow(
    'was connected only at',
  );
});

it('is not misled by a connection that has long been kept alive', async () => {
  const { app, switches, verdict } = await team();
  await switches.role(false);
  advanceClock(20 * MINUTE);
  await app.refresh();
  await switches.pause(false);
  await switches.pause(true);
  expect(await verdict('overlay_list', { at: now().toISOString() })).toEqual([null, 'ConnectionResumed']);
  expect(await verdict('chat_send', { at: now().toISOString() })).toEqual(['role_lacks_right', 'RoleSaved']);
  await expect(verdict('chat_send', { entry: `${now().getTime()}-0` })).rejects.toMatchObject({
    code: 'not_found',
  });
});
