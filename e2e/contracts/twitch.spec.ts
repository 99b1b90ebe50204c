import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@stagedoor/testing/eventually';
import { FakeTwitch, TWITCH_APP } from '@stagedoor/testing/fake-twitch';
import { PASSWORD, Person } from '@stagedoor/testing/person';
import { Ajv } from 'ajv';
import { expect, test } from '../stage/fixtures';

function reference(name) {
  if (!process.env.TWITCH_REFERENCE) throw new Error(`Set TWITCH_REFERENCE to the folder that has ${name}.`);
  return JSON.parse(readFileSync(join(process.env.TWITCH_REFERENCE, name), 'utf8'));
}

async function onTwitch(start) {
  const twitch = await FakeTwitch.start();
  const person = await Person.setUp((await start(twitch.env)).setupLink);
  const channel = await person.createChannel();
  const call = (operation, input = {}) => person.call(operation, { channel, ...input });
  await person.call('identity_confirm', { password: PASSWORD });
  await person.call('admin_twitch_save', TWITCH_APP);
  await twitch.connect(person, channel, '1337');
  await eventually(async () => expect((await call('channel_status')).items).toHaveLength(1));
  return { twitch, call, person, channel };
}

/** What is wrong with a request, by the OpenAPI file. */
function faultsOf(api, { method, path, query, body }, granted) {
  const operation = api.paths[path]?.[method.toLowerCase()];
  if (!operation) return ['There is no such operation.'];
  const parameters = operation.parameters ?? [];
  const ofQuery = {
    type: 'object',
    additionalProperties: false,
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  };
  const ofBody = operation.requestBody?.content['application/json'].schema;
  const check = (schema, value, coerceTypes) => {
    const ajv = new Ajv({ strict: false, validateFormats: false, coerceTypes });
    return ajv.validate({ ...schema, components: api.components }, structuredClone(value))
      ? []
      : [ajv.errorsText()];
  };
  const known = ofBody && api.components.schemas[ofBody.$ref.split('/').at(-1)].properties;
  const scopes = operation.security[0].twitch_auth;
  return [
    ...check(ofQuery, query, 'array'),
    ...(ofBody ? check(ofBody, body, false) : []),
    ...Object.keys(body ?? {}).filter((field) => !known?.[field]),
    ...(scopes.length === 0 || scopes.some((scope) => granted.includes(scope))
      ? []
      : [`It needs one of ${scopes}.`]),
  ];
}

test('every request that we make of Helix is as its OpenAPI file has it, within the scopes that we ask for', async ({
  start,
}) => {
  const { twitch, call } = await onTwitch(start);
  twitch.bans.push(
    ...Array.from({ length: 101 }, (_, id) => ({ user_id: `${id}`, user_login: 'viewer', expires_at: '' })),
  );
  twitch.events.chat('1337', 'Hello');
  const message = await eventually(async () => (await call('chat_read')).items[0].id);
  await call('chat_send', { text: 'Hello' });
  await call('chat_reply', { message, text: 'Hello' });
  await call('chat_delete', { message });
  await call('chat_timeout', { message, seconds: 1_209_600, reason: 'Why' });
  await call('chat_ban', { viewer: 'lurker' });
  await call('chat_unban', { message });
  await call('chat_ban_list', { platform: 'twitch' });

  const api = reference('twitch-helix-openapi.json');
  const granted = new URL((await call('platform_twitch_begin')).url).searchParams.get('scope').split(' ');
  const requests = twitch.requests.filter(({ path }) => !path.startsWith('/oauth2'));
  expect(new Set(requests.map(({ method, path }) => `${method} ${path}`)).size).toBe(8);
  for (const request of requests)
    expect(faultsOf(api, request, granted), JSON.stringify(request)).toEqual([]);
  // The check can fail: this is the request that twurple's own client would make.
  const inQuery = {
    method: 'POST',
    path: '/chat/messages',
    query: { broadcaster_id: '1', sender_id: '1' },
    body: { message: 'a' },
  };
  expect(faultsOf(api, inQuery, granted)).toHaveLength(2);
});

const event = (type, amount, name, message = null) => [
  'event_list',
  { type, amount, untrusted: { name, message } },
];
const gone = ['chat_read', { deleted: true }];

/** What the newest item of a list must be after each of a type's examples. */
const OUTCOMES = {
  'channel.chat.message@1': [
    'chat_read',
    { level: 'moderator', untrusted: { name: 'viewer32', text: 'Hi chat' } },
  ],
  'channel.chat.message_delete@1': gone,
  'channel.chat.clear_user_messages@1': gone,
  'channel.chat.clear@1': gone,
  'channel.follow@2': event('follow', null, 'Cool_User'),
  'channel.subscribe@1': event('subscription', 1, 'Cool_User'),
  'channel.subscription.message@1': event('subscription', 15, 'Cool_User', 'Love the stream! FevziGG'),
  'channel.subscription.gift@1': event('gift', 2, 'Cool_User'),
  'channel.cheer@1': event('cheer', 1000, 'Cool_User', 'pogchamp'),
  'channel.raid@1': event('raid', 9001, 'Cool_User'),
  'stream.online@1': event('online', null, null),
  'stream.offline@1': event('offline', null, null),
  'channel.update@2': [
    'channel_status',
    { live: false, untrusted: { title: 'Best Stream Ever', category: 'Grand Theft Auto' } },
  ],
};

test('we subscribe as Twitch’s examples do, and understand every example of each type', async ({ start }) => {
  const { twitch, call } = await onTwitch(start);
  const examples = reference('twitch-eventsub-examples.json');
  const subscriptions = twitch.events.of('1337');
  expect(subscriptions.map(({ type, version }) => `${type}@${version}`).sort()).toEqual(
    Object.keys(OUTCOMES).sort(),
  );

  for (const [key, [list, outcome]] of Object.entries(OUTCOMES)) {
    for (const [index, { subscription, event: example }] of examples[key].entries()) {
      const newest = (expected) =>
        eventually(async () => expect((await call(list)).items[0], key).toMatchObject(expected));
      const { condition } = subscriptions.find(({ type }) => type === subscription.type);
      expect(Object.keys(condition).sort(), key).toEqual(
        Object.keys(subscription.condition)
          .filter((name) => subscription.condition[name])
          .sort(),
      );
      if (key.startsWith('channel.chat')) {
        const { message_id = key, target_user_id = '1' } =
          outcome === gone[1] ? example : { message_id: `${index}` };
        twitch.events.chat('1337', key, { message_id, chatter_user_id: target_user_id });
        await newest({ deleted: false, untrusted: { text: key } });
      }
      // The examples of a message share one id, by which the second would be dropped as a duplicate.
      twitch.events.notify(
        '1337',
        subscription.type,
        index === 0 ? example : { ...example, message_id: `${key} ${index}` },
      );
      await newest(outcome);
    }
  }
});
