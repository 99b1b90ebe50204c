import { describe, expect, it } from '@jest/globals';
import { connect, Person, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');

describe('/api', () => {
  it.each([
    ['no Origin', {}],
    ['another site’s Origin', { origin: 'https://elsewhere.example' }],
    ['the Origin of another port on this computer', { origin: 'http://localhost:9' }],
    ['an opaque Origin', { origin: 'null' }],
  ])('refuses a signed-in request with %s', async (_, headers) => {
    const person = await server.person();
    const response = await person.fetch('/api/channel_create', {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ name: 'Forged' }),
    });
    expect(await response.json()).toMatchObject({ status: 403, code: 'origin_not_allowed' });
    expect(await person.list('channel_list')).toEqual([]);
  });

  it('does not take an app’s token for a sign-in', async () => {
    const { owner, channel } = await server.owner();
    const { tokens } = await connect(owner, { channels: [channel] });
    const headers = { origin: server.url, authorization: `Bearer ${tokens.access_token}` };
    expect((await fetch(`${server.url}/api/channel_list`, { method: 'POST', headers })).status).toBe(401);
  });

  it('does not offer what only an automation may call', async () => {
    await expect((await server.person()).call('webhook_send')).rejects.toMatchObject({ status: 404 });
  });

  it('asks a visitor to sign in for exactly the operations that OpenAPI marks so', async () => {
    const { paths } = await (await fetch(`${server.url}/api/openapi.json`)).json();
    const open = [];
    for (const { post } of Object.values(paths)) {
      const response = await new Person(server.url).post(post.operationId, '{}');
      expect(response.status === 401).toBe(post.security.length > 0);
      if (response.status !== 401) open.push(post.operationId);
    }
    expect(open).toEqual([
      'setup_complete',
      'sign_up_request',
      'account_create',
      'session_get',
      'session_start',
      'session_finish',
      'session_end',
      'password_forgot',
      'password_reset',
      'passkey_challenge',
      'platform_sign_in_begin',
      'platform_sign_in_finish',
      'invitation_get',
    ]);
  });

  it('pages a list, newest first, up to 200 at a time', async () => {
    const person = await server.person();
    for (const name of ['One', 'Two', 'Three']) await person.createChannel(name);
    const first = await person.call('channel_list', { limit: 2 });

    expect(first.items).toMatchObject([{ name: 'Three' }, { name: 'Two' }]);
    expect(await person.call('channel_list', { after: first.next })).toEqual({
      items: [expect.objectContaining({ name: 'One' })],
    });
    await expect(person.call('channel_list', { limit: 201 })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  });
});
