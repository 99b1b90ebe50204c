import { describe, expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { advanceClock, connect, graphOf, useServer } from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_CALLS_PER_MINUTE: '8', STAGEDOOR_WRITES_PER_MINUTE: '3' }, 'api');

async function connected(consent) {
  const { owner, channel } = await server.owner();
  const assistant = await connect(owner, { channels: [channel], ...consent });
  return {
    owner,
    channel,
    assistant,
    create: (name = 'Bell') => assistant.call('automation_create', { channel, name, ...graphOf(['manual']) }),
    records: () =>
      server.sql('SELECT * FROM activity WHERE connection = $1 ORDER BY seq', [assistant.connection]),
  };
}

describe('the record', () => {
  it('of a command shares its transaction and its call id', async () => {
    const { owner, channel, assistant, create, records } = await connected();
    const { id } = await create();
    const [created] = await server.sql('SELECT tx, call FROM events WHERE stream = $1', [`automation:${id}`]);

    expect(await records()).toMatchObject([
      {
        ...created,
        type: 'CallAnswered',
        actor: { kind: 'app', app: assistant.app.id },
        person: owner.id,
        channel,
        data: { tool: 'automation_create', size: JSON.stringify({ id }).length },
      },
    ]);
  });

  it('holds arguments as a hash that is alike for like calls', async () => {
    const { channel, assistant, records } = await connected();
    await assistant.call('automation_list', { channel, limit: 5 });
    await assistant.call('automation_list', { limit: 5, channel });
    await assistant.call('automation_list', { channel, limit: 6 });

    const [first, reordered, other] = (await records()).map(({ data }) => data.arguments);
    expect(first).toMatch(/^[\w-]{43}$/);
    expect(reordered).toBe(first);
    expect(other).not.toBe(first);
  });

  it('includes refusals and calls to tools that do not exist', async () => {
    const { assistant, create, records } = await connected({ write: false });
    await expect(create()).rejects.toMatchObject({ code: 'write_switch_off' });
    await expect(assistant.call('make_coffee')).rejects.toThrow('Unknown tool "make_coffee"');

    expect(await records()).toMatchObject([
      { type: 'CallRefused', data: { tool: 'automation_create', code: 'write_switch_off' } },
      { type: 'CallRefused', data: { tool: 'make_coffee', code: 'unknown_tool' } },
    ]);
  });

  it('includes a call whose arguments are not an object', async () => {
    const { assistant, records } = await connected();
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'channel_list', arguments: 5 },
    };
    expect(await (await assistant.post(JSON.stringify(call))).text()).toContain('"error"');
    expect(await records()).toMatchObject([
      { type: 'CallRefused', data: { tool: 'channel_list', code: 'invalid_input' } },
    ]);
  });

  it('must be committed, or the call gets no answer and changes nothing', async () => {
    const { owner, channel, assistant, create } = await connected();
    const log = jest.spyOn(Logger.prototype, 'error').mockImplementation(() => undefined);
    await server.sql('ALTER TABLE activity RENAME TO away');

    await expect(assistant.call('channel_list')).rejects.toMatchObject({ code: 'unavailable' });
    await expect(create()).rejects.toMatchObject({ code: 'unavailable' });

    await server.sql('ALTER TABLE away RENAME TO activity');
    expect(log).toHaveBeenCalledWith(expect.stringContaining('"activity" does not exist'), {
      requestId: expect.any(String),
    });
    log.mockRestore();
    expect(await owner.list('automation_list', { channel })).toEqual([]);
  });
});

describe('a channel argument', () => {
  it('takes a name, whatever its case and the spaces around it', async () => {
    const { assistant, create } = await connected();
    const { id } = await create();
    expect(await assistant.list('automation_list', { channel: ' night OWLS ' })).toMatchObject([{ id }]);
  });

  it('does not guess between two channels of one name', async () => {
    const { owner, channel } = await server.owner();
    const assistant = await connect(owner, { channels: [channel, await owner.createChannel()] });
    await expect(assistant.call('automation_list', { channel: 'Night Owls' })).rejects.toMatchObject({
      code: 'invalid_input',
      message: expect.stringContaining(channel),
    });
  });

  it('reads alike for a channel outside the connection, another person’s and none', async () => {
    const { owner, assistant } = await connected();
    const others = [await owner.createChannel('Larks'), (await server.owner()).channel, 'no-such-channel'];
    const refusals = await Promise.all(
      others.map((channel) =>
        assistant.call('automation_list', { channel }).catch(({ code, message }) => ({ code, message })),
      ),
    );
    expect(refusals[0].code).toBe('channel_not_found');
    expect(refusals).toEqual([refusals[0], refusals[0], refusals[0]]);
  });
});

describe('the limits', () => {
  it('let exactly as many parallel calls through as are left', async () => {
    const { assistant } = await connected();
    const verdicts = await Promise.allSettled(
      Array.from({ length: 12 }, () => assistant.call('channel_list')),
    );
    expect(verdicts.filter(({ status }) => status === 'fulfilled')).toHaveLength(8);
  });

  it('say when to retry, and a retry then succeeds', async () => {
    const { create } = await connected();
    await Promise.all([create(), create(), create()]);
    const refusal = await create().catch((error) => error);
    expect(refusal).toMatchObject({
      code: 'rate_limited',
      message: expect.stringMatching(/Retry in \d+ second/),
    });

    advanceClock(refusal.retryAfterSeconds * 1000);
    await expect(create()).resolves.toHaveProperty('id');
  });
});
