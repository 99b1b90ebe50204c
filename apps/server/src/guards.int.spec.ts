import { describe, expect, it } from '@jest/globals';
import { ALL_GROUPS, GROUPS, isWrite, ROLES } from '@stagedoor/kernel';
import { connect, graphOf, useServer } from '@stagedoor/testing';
import { catalogue } from './areas';

// Every tool, as it is declared, with each of its conditions taken away in turn. The guard speaks before the
// input is judged, so a channel is all that a call needs here.
const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' }, 'api');
const tools = catalogue.openTo('app').filter(({ guard }) => guard !== 'no-channel');

async function member(consent) {
  const { owner, channel } = await server.owner();
  const { id: role } = await owner.call('role_create', {
    channel,
    title: 'Crew',
    rights: ROLES.administrator.rights,
  });
  const person = await server.member(owner, channel, role);
  const assistant = await connect(person, { channels: [channel], groups: ALL_GROUPS, ...consent });
  const answer = (tool, named = channel) =>
    assistant.call(tool, { channel: named }).then(
      () => 'allowed',
      ({ code }) => (['invalid_input', 'not_found'].includes(code) ? 'allowed' : code),
    );
  return { owner, person, channel, role, answer };
}

const scenes = new Map();

/** One member for each condition, shared by the tools. */
function lacking(condition, consent, takeAway) {
  const arrange = async () => {
    const scene = await member(consent);
    await takeAway?.(scene);
    return scene;
  };
  if (!scenes.has(condition)) scenes.set(condition, arrange());
  return scenes.get(condition);
}

describe.each(tools.map((tool) => [tool.name, tool]))('%s', (name, tool) => {
  const { guard } = tool;

  it('passes its guard when every condition holds', async () => {
    expect(await (await lacking('nothing')).answer(name)).toBe('allowed');
  });

  it('needs the channel to be in the connection', async () => {
    const { person, answer } = await lacking('nothing');
    expect(await answer(name, await person.createChannel(name))).toBe('channel_not_found');
  });

  it(`needs ${guard.permission} to be granted`, async () => {
    const groups = ALL_GROUPS.filter((group) => !GROUPS[group].rights.includes(guard.permission));
    expect(await (await lacking(`granted ${guard.permission}`, { groups })).answer(name)).toBe(
      'right_not_granted',
    );
  });

  // No role can be without channel:read.
  it.each([guard.permission, 'apikeys:create'].filter((right) => right !== 'channel:read'))(
    'needs %s in the role',
    async (right) => {
      const rights = ROLES.administrator.rights.filter((held) => held !== right);
      const { answer } = await lacking(right, {}, ({ owner, channel, role }) =>
        owner.call('role_update', { channel, role, rights }),
      );
      expect(await answer(name)).toBe('role_lacks_right');
    },
  );

  it.each([guard.feature, 'feature:mcp_server'])('needs %s', async (feature) => {
    const { answer } = await lacking(feature, {}, ({ owner, channel }) =>
      owner.call('feature_set', { channel, feature, on: false }),
    );
    expect(await answer(name)).toBe('feature_off');
  });

  it(`${isWrite(tool) ? 'needs' : 'does not need'} the write switch`, async () => {
    const { answer } = await lacking('writing', { write: false });
    expect(await answer(name)).toBe(isWrite(tool) ? 'write_switch_off' : 'allowed');
  });
});

it('a person is held to their role as an app is', async () => {
  const { owner, channel } = await server.owner();
  const person = await server.member(owner, channel, 'viewer');
  await expect(
    person.call('automation_create', { channel, name: 'Bell', ...graphOf(['manual']) }),
  ).rejects.toMatchObject({
    code: 'role_lacks_right',
  });
});
