import { once } from 'node:events';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { HOUR } from '@stagedoor/kernel';
import {
  advanceClock,
  eventually,
  FakeTwitch,
  LiveChannel,
  PASSWORD,
  pause,
  TWITCH_APP,
  useServer,
} from '@stagedoor/testing';
import { BotActor } from '../bot/bot-actor';

const twitch = await FakeTwitch.start();
Object.assign(process.env, twitch.env);
const server = useServer({ STAGEDOOR_WRITES_PER_MINUTE: '600' });
const SEND = 'POST /chat/messages';
let admin;
let accounts = 1000;

beforeAll(async () => {
  admin = await server.admin();
  await admin.call('identity_confirm', { password: PASSWORD });
  await admin.call('admin_twitch_save', TWITCH_APP);
});

async function onTwitch(account = String(++accounts)) {
  const live = await LiveChannel.open(server);
  const reaches = (state) =>
    eventually(async () => expect(await live.list('channel_connections')).toMatchObject([{ state }]));
  await twitch.connect(live.owner, live.channel, account);
  await reaches('connected');
  /** Whatever was delivered before this message has been dealt with once it is stored. */
  const settled = async () => {
    const marker = `marker ${performance.now()}`;
    twitch.events.chat(account, marker);
    await eventually(async () => expect(await live.list('chat_search', { text: marker })).toHaveLength(1));
    await server.get(BotActor).rest();
    return (await live.list('chat_read'))
      .filter(({ untrusted }) => !untrusted.text.startsWith('marker'))
      .reverse();
  };
  return { ...live, account, reaches, settled, sent: (call = SEND) => twitch.sent(call, account) };
}

describe('connecting', () => {
  it('needs credentials that Twitch knows, which are never shown again', async () => {
    await expect(admin.call('admin_twitch_save', { ...TWITCH_APP, clientSecret: 'wrong' })).rejects.toThrow(
      'does not know',
    );
    expect(await admin.call('admin_twitch_get')).toEqual({
      clientId: 'client-id',
      redirect: `${server.url}/twitch`,
    });
  });

  it('takes only the answer to one’s own request, once', async () => {
    const [mine, theirs] = [await LiveChannel.open(server), await LiveChannel.open(server)];
    const state = new URL((await theirs.person('platform_twitch_begin')).url).searchParams.get('state');
    await expect(mine.person('platform_twitch_finish', { code: '1', state })).rejects.toThrow('Someone else');
    await theirs.person('platform_twitch_finish', { code: '1', state });
    await expect(theirs.person('platform_twitch_finish', { code: '1', state })).rejects.toThrow(
      'Start again',
    );
  });

  it('stores no token or secret in the clear, and a disconnect leaves Twitch', async () => {
    const { account, person, list } = await onTwitch();
    expect(JSON.stringify(await server.sql('SELECT * FROM platform_links, platform_apps'))).not.toContain(
      'marker-',
    );
    await person('platform_disconnect', { platform: 'twitch' });
    await eventually(() => expect(twitch.events.of(account)).toEqual([]));
    expect(await list('channel_connections')).toEqual([]);
  });

  it('ends while the feature is off, and comes back with it', async () => {
    const { account, person } = await onTwitch();
    await person('feature_set', { feature: 'feature:connections', on: false });
    await eventually(() => expect(twitch.events.of(account)).toEqual([]));
    await person('feature_set', { feature: 'feature:connections', on: true });
    await eventually(() => expect(twitch.events.of(account)).toHaveLength(13));
  });
});

describe('sending', () => {
  it('keeps to one message a second, and refuses what is too long before any is sent', async () => {
    const { app, sent } = await onTwitch();
    await expect(app('chat_send', { text: 'é'.repeat(501) })).rejects.toThrow(
      /Twitch takes 500 characters.*501/,
    );
    await app('chat_send', { text: '😀'.repeat(500) });
    const refusals = await Promise.allSettled(
      Array.from({ length: 12 }, (_, index) => app('chat_send', { text: `m${index}` })),
    );
    expect(refusals.filter(({ reason }) => reason?.code === 'rate_limited').length).toBe(13 - sent().length);
    expect(sent().length).toBeLessThan(13);
  });

  it('reports a message that Twitch dropped, with its reason, and does not show it as posted', async () => {
    const { app, posted } = await onTwitch();
    twitch.surprise(SEND, () => [
      200,
      {
        data: [
          { message_id: '', is_sent: false, drop_reason: { code: 'msg_duplicate', message: 'Same again.' } },
        ],
      },
    ]);
    await expect(app('chat_send', { text: 'hi' })).rejects.toMatchObject({
      code: 'effect_failed',
      message: expect.stringMatching(/msg_duplicate.*Same again/),
    });
    expect(await posted()).toEqual([]);
  });

  it.each([
    ['a 500', [500]],
    ['a broken connection', 'break'],
  ])('is not tried again after %s', async (_, reply) => {
    const { app, sent } = await onTwitch();
    twitch.surprise(SEND, () => reply);
    await expect(app('chat_send', { text: 'once' })).rejects.toMatchObject({ code: 'outcome_unknown' });
    await app('chat_send', { text: 'next' });
    expect(sent().map(({ body }) => body.message)).toEqual(['once', 'next']);
  });

  it('sits out a short 429, and says when to retry after a long one', async () => {
    const { app, sent } = await onTwitch();
    const limited = (seconds) => () => [
      429,
      {},
      { 'Ratelimit-Remaining': '0', 'Ratelimit-Reset': String(Math.ceil(Date.now() / 1000) + seconds) },
    ];
    twitch.surprise(SEND, limited(1));
    await app('chat_send', { text: 'soon' });
    twitch.surprise(SEND, limited(50));
    for (const text of ['late', 'later'])
      await expect(app('chat_send', { text })).rejects.toMatchObject({
        code: 'rate_limited',
        retryAfterSeconds: expect.any(Number),
      });
    expect(sent().map(({ body }) => body.message)).toEqual(['soon', 'soon', 'late']);
  });
});

describe('what Stagedoor sent', () => {
  it('sets nothing off, though its echo comes first, while the broadcaster’s own words do', async () => {
    const { account, app, person, settled, sent } = await onTwitch();
    await person('bot_rule_create', {
      settings: {
        type: 'command',
        command: 'order',
        text: 'Obeyed.',
        level: 'broadcaster',
        cooldownSeconds: 0,
      },
    });
    const broadcaster = { chatter_user_id: account, badges: [{ set_id: 'broadcaster' }] };
    twitch.surprise(SEND, async () => {
      twitch.events.chat(account, '!order now \u{e0000}', { ...broadcaster, message_id: 'echo' });
      await pause(300);
      return [200, { data: [{ message_id: 'echo', is_sent: true }] }];
    });
    await app('chat_send', { text: '!order  now' });
    expect([await settled(), sent().length]).toMatchObject([[{ ours: true }], 1]);

    twitch.events.chat(account, '!order', broadcaster);
    await settled();
    expect(sent().at(-1).body.message).toBe('Obeyed.');
  });

  it('sets nothing off in another channel that listens to the same account', async () => {
    const first = await onTwitch();
    const second = await onTwitch(first.account);
    await second.person('bot_rule_create', {
      settings: { type: 'command', command: 'order', text: 'Obeyed.' },
    });
    await first.app('chat_send', { text: '!order' });
    twitch.events.chat(first.account, '!order', { chatter_user_id: first.account });
    expect([await second.settled(), first.sent().length]).toMatchObject([[{ ours: true }], 1]);
  });
});

describe('what comes in', () => {
  it('is stored once however often it is delivered, and a guest of a shared chat sets nothing off', async () => {
    const { account, person, settled, sent } = await onTwitch();
    await person('bot_rule_create', { settings: { type: 'command', command: 'hi', text: 'Hello.' } });
    for (const delivery of ['same', 'same', 'other'])
      twitch.events.chat(account, 'twice\0', { message_id: 'one' }, delivery);
    twitch.events.chat(account, '!hi', { source_broadcaster_user_id: '9' });
    expect([(await settled()).map(({ untrusted }) => untrusted.text), sent()]).toEqual([
      ['twice ', '!hi'],
      [],
    ]);
  });

  it('has a bundle of gifts as one event, and an anonymous one without a name', async () => {
    const { account, list } = await onTwitch();
    for (const user_name of ['A', 'B'])
      twitch.events.notify(account, 'channel.subscribe', { user_name, tier: '1000', is_gift: true });
    twitch.events.notify(account, 'channel.subscription.gift', {
      user_name: null,
      is_anonymous: true,
      total: 2,
      tier: '2000',
    });
    await eventually(async () =>
      expect(await list('event_list')).toMatchObject([
        { type: 'gift', amount: 2, tier: 2, test: false, untrusted: { name: null } },
      ]),
    );
  });

  it('marks what was deleted at Twitch', async () => {
    const { account, settled } = await onTwitch();
    for (const [message_id, chatter_user_id] of [
      ['a', '1'],
      ['b', '2'],
      ['c', '3'],
    ])
      twitch.events.chat(account, 'text', { message_id, chatter_user_id });
    twitch.events.notify(account, 'channel.chat.message_delete', { message_id: 'a' });
    twitch.events.notify(account, 'channel.chat.clear_user_messages', { target_user_id: '3' });
    await eventually(async () =>
      expect((await settled()).map(({ deleted }) => deleted)).toEqual([true, false, true]),
    );
  });
});

it('moderation names the message or the viewer, and only a ban has no duration', async () => {
  const { account, app, settled, sent } = await onTwitch();
  twitch.events.chat(account, 'rude', { message_id: 'rude' });
  const [{ id: message }] = await settled();
  await app('chat_reply', { message, text: 'No.' });
  await app('chat_delete', { message });
  twitch.surprise('POST /moderation/bans', () => [409, {}]);
  await app('chat_timeout', { message, seconds: 60 });
  await app('chat_ban', { viewer: '@Lurker', reason: 'Spam' });
  await app('chat_unban', { viewer: 'viewer' });
  await expect(app('chat_ban', { viewer: 'nobody' })).rejects.toThrow('no account');

  expect(sent()[0].body.reply_parent_message_id).toBe('rude');
  expect(sent('DELETE /moderation/chat')[0].query.message_id).toBe('rude');
  expect(
    sent('POST /moderation/bans')
      .slice(1)
      .map(({ body }) => body.data),
  ).toEqual([
    { user_id: '42', duration: 60 },
    { user_id: '77', reason: 'Spam' },
  ]);
  expect(sent('DELETE /moderation/bans')[0].query.user_id).toBe('42');
});

it('the list of bans has every page of Twitch’s', async () => {
  const { app } = await onTwitch();
  twitch.bans.push(
    ...Array.from({ length: 230 }, (_, index) => ({
      user_id: `${index}`,
      user_login: `v${index}`,
      expires_at: '',
    })),
  );
  const { next } = await app('chat_ban_list', { platform: 'twitch', limit: 200 });
  const rest = await app('chat_ban_list', { platform: 'twitch', after: next });
  expect([rest.items.length, rest.items.at(-1), rest.next]).toEqual([
    30,
    { until: null, untrusted: { name: 'v229' } },
    undefined,
  ]);
});

describe('staying connected', () => {
  it('moves to a new socket without subscribing again', async () => {
    const { account, settled, sent } = await onTwitch();
    await once(twitch.events.askToMove(account), 'close');
    await settled();
    expect(sent('POST /eventsub/subscriptions')).toHaveLength(13);
  });

  it('subscribes again after a drop, and asks what became of the stream', async () => {
    const { account, app, settled, sent } = await onTwitch();
    await eventually(async () =>
      expect((await app('channel_status')).items).toMatchObject([{ live: false }]),
    );
    twitch.stream = {
      title: 'Back',
      game_name: 'Chess',
      viewer_count: 7,
      started_at: '2030-01-01T00:00:00Z',
    };
    twitch.events.drop(account);
    await eventually(async () =>
      expect((await app('channel_status')).items).toMatchObject([
        { live: true, viewers: 7, untrusted: { title: 'Back' } },
      ]),
    );
    twitch.stream = undefined;
    await settled();
    expect(sent('POST /eventsub/subscriptions')).toHaveLength(26);
  });

  it('refreshes once for calls that meet a 401 together, and comes back after a restart with the new tokens', async () => {
    const { account, app, reaches, settled } = await onTwitch();
    const refreshes = () =>
      twitch.requests.filter(({ query }) => query.grant_type === 'refresh_token').length;
    const before = refreshes();
    twitch.forget(account, 'access');
    await Promise.all([1, 2, 3].map(() => app('chat_ban', { viewer: 'lurker' })));
    expect(refreshes() - before).toBe(1);

    twitch.forget(account, 'access');
    await server.start();
    await reaches('connected');
    await settled();
  });

  it.each([
    ['Twitch says so', (account) => twitch.events.revoke(account, 'authorization_revoked')],
    ['the hourly validation finds it', () => advanceClock(HOUR)],
  ])('shows a revoked token as needing reconnection, with one notice, when %s', async (_, reveal) => {
    const { account, owner, channel, person, reaches } = await onTwitch();
    twitch.forget(account);
    reveal(account);
    await reaches('needs_reconnection');
    expect((await owner.list('notice_list')).filter(({ kind }) => kind === 'platform_lapsed')).toHaveLength(
      1,
    );
    await expect(person('chat_send', { text: 'hi' })).rejects.toThrow('needs reconnection');

    await twitch.connect(owner, channel, account);
    await person('chat_send', { text: 'hi' });
  });
});
