import { Confirmations, TicketKind } from '@stagedoor/accounts';
import { command, Keyring, query, Settings, type CallContext } from '@stagedoor/gate';
import { ChannelRef, MINUTE, Nothing, oneLine, pages, Refusal } from '@stagedoor/kernel';
import { authorizationUrl, checkApp, redeem, type TwitchApp } from '@stagedoor/platforms';
import { z } from 'zod';
import { CONNECTING, refuse } from '../outside';
import { LinkHolder } from './link-holder';
import { Links } from './links';
import { PlatformApps } from './platform-apps';

const visits = new TicketKind<{ channel: string; person: string }>(
  'twitch',
  10 * MINUTE,
  'That took too long. Start again.',
);

const Credential = z
  .string()
  .trim()
  .regex(/^[!-~]{1,200}$/, 'must be as Twitch shows it, without spaces');

function redirectOf({ use }: CallContext): string {
  return use(Settings).publicUrl + pages.twitchReturn;
}

async function appIn({ use }: CallContext): Promise<TwitchApp> {
  const app = (await use(PlatformApps).of('twitch')) as TwitchApp | undefined;
  if (!app)
    throw new Refusal(
      'conflict',
      'This server has no Twitch app yet. An admin enters one under Admin → Twitch.',
      { page: pages.admin('twitch') },
    );
  return app;
}

const showApp = query({
  name: 'admin_twitch_get',
  title: 'Show the Twitch app',
  summary:
    'Show the client ID of the Twitch app through which channels connect, and the redirect that it must be given.',
  input: Nothing,
  output: z.object({ clientId: z.string().nullable(), redirect: z.string() }),
  guard: 'admin',
  callers: ['person'],
  async handle(_, context) {
    const app = (await context.use(PlatformApps).of('twitch')) as TwitchApp | undefined;
    return { clientId: app?.clientId ?? null, redirect: redirectOf(context) };
  },
});

const saveApp = command({
  name: 'admin_twitch_save',
  title: 'Enter the Twitch app',
  summary:
    'Check a Twitch app’s credentials and store them. With another client ID, every channel needs reconnection. Needs `identity_confirm`.',
  input: z.strictObject({ clientId: Credential, clientSecret: Credential }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle(app, { work, use, once, browser }) {
    await use(Confirmations).require(browser);
    await once('check', () => checkApp(app).catch(refuse));
    await use(PlatformApps).save(work, 'twitch', app);

    return {};
  },
});

const begin = query({
  name: 'platform_twitch_begin',
  title: 'Go to Twitch',
  summary: 'Get the address at which the broadcaster lets Stagedoor into their Twitch channel.',
  input: z.strictObject({ channel: ChannelRef }),
  output: z.object({ url: z.string() }),
  guard: CONNECTING,
  callers: ['person'],
  async handle({ channel }, context) {
    const ticket = visits.issue(context.use(Keyring), { channel, person: context.person });
    return { url: authorizationUrl(await appIn(context), redirectOf(context), `${channel}.${ticket}`) };
  },
});

const finish = command({
  name: 'platform_twitch_finish',
  title: 'Come back from Twitch',
  summary:
    'Finish `platform_twitch_begin`. The `state` that Twitch sends back starts with the channel’s id and a dot.',
  input: z.strictObject({ channel: ChannelRef, code: Credential, state: z.string().max(2000) }),
  output: Nothing,
  guard: CONNECTING,
  callers: ['person'],
  async handle({ channel, code, state }, context) {
    const { work, use, once, person } = context;
    const visit = visits.redeem(work, use(Keyring), state.split('.')[1] ?? '');
    if (visit.channel !== channel || visit.person !== person)
      throw new Refusal('not_found', 'Someone else began this. Start again.');
    const app = await appIn(context);
    const settings = await once('redeem', () => redeem(app, code, redirectOf(context)).catch(refuse));
    const place = oneLine(settings.account.name, 'Unnamed account');
    await use(Links).save(work, { channel, platform: 'twitch', place, trusted: false, settings });
    work.afterCommit(() => void use(LinkHolder).renew());
    return {};
  },
});

export const twitchOperations = [showApp, saveApp, begin, finish];
