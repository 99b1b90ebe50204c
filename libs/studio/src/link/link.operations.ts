import { command, Settings } from '@stagedoor/gate';
import { ChannelRef, notFound, Nothing, Refusal } from '@stagedoor/kernel';
import { dial, revoke, type TwitchSettings } from '@stagedoor/platforms';
import { z } from 'zod';
import { BanRow } from '../chat/bans';
import { CONNECTING, guardOf, Host, Password, Port, refuse } from '../outside';
import { LinkHolder } from './link-holder';
import { Links } from './links';
import { LinkName } from './platforms';

/** RFC 2812 §2.3.1, with the longer nicks that today's servers allow. */
const Nick = z
  .string()
  .trim()
  .regex(
    /^[a-z[\]\\`_^{|}][\w[\]\\`^{|}-]{0,29}$/i,
    'must be up to 30 letters, digits and dashes, starting with a letter',
  );

const Room = z
  .string()
  .trim()
  .overwrite((room) => (/^[#&]/.test(room) ? room : `#${room}`))
  .regex(/^[#&][^\s,:\p{Cc}]{1,49}$/u, 'must be one room’s name of up to 50 characters, such as #stream');

const connectIrc = command({
  name: 'platform_connect_irc',
  title: 'Connect IRC',
  summary:
    'Join one room of an IRC server, in place of any other. `password` is the server’s or, with `account`, that account’s (SASL).',
  input: z.strictObject({
    channel: ChannelRef,
    host: Host,
    port: Port,
    tls: z.boolean(),
    nick: Nick,
    room: Room,
    account: Nick.optional(),
    password: Password,
  }),
  output: Nothing,
  guard: CONNECTING,
  guardNote: 'Only an admin’s address may be private.',
  callers: ['person'],
  async handle({ channel, ...settings }, context) {
    const { work, use, once } = context;
    if (settings.account !== undefined && !settings.password)
      throw new Refusal('invalid_input', 'password: is required with an account.');
    const trusted = context.isAdmin;
    await once('dial', async () =>
      (await dial(settings, guardOf(trusted, use(Settings))).catch(refuse)).destroy(),
    );

    const place = `${settings.room} on ${settings.host}`;
    const moved = (await use(Links).of(channel)).some(
      (link) =>
        link.platform === 'irc' && !link.place.toLowerCase().startsWith(`${settings.room.toLowerCase()} `),
    );
    if (moved) work.write((db) => db.delete(BanRow, { channel, platform: 'irc' }));
    await use(Links).save(work, { channel, platform: 'irc', place, trusted, settings });
    work.afterCommit(() => void use(LinkHolder).renew());
    return {};
  },
});

const disconnect = command({
  name: 'platform_disconnect',
  title: 'Disconnect a platform',
  summary:
    'Leave a platform and forget its credentials. Its chat stays, and so do its bans, even those of timeouts on IRC.',
  input: z.strictObject({ channel: ChannelRef, platform: LinkName }),
  output: Nothing,
  guard: CONNECTING,
  callers: ['person'],
  async handle({ channel, platform }, { work, use }) {
    const link = (await use(Links).of(channel)).find((one) => one.platform === platform);
    if (!link) throw notFound('platform connected to this channel');
    const { settings } = await use(Links).settingsOf(link);
    await use(Links).remove(work, channel, platform);
    work.write((db) => db.delete(BanRow, { channel, platform }));
    work.afterCommit(() => {
      void use(LinkHolder).renew();
      if (platform === 'twitch') revoke(settings as TwitchSettings);
    });
    return {};
  },
});

export const linkOperations = [connectIrc, disconnect];
