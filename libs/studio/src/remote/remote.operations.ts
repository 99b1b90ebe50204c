import { command, effect, query, Settings } from '@stagedoor/gate';
import { ChannelRef, listOf, Nothing, untrusted, UNTRUSTED_NOTE } from '@stagedoor/kernel';
import { Obs, Streamerbot } from '@stagedoor/platforms';
import { z } from 'zod';
import { guardOf, Host, Password, Port, refuse } from '../outside';
import { namesIn, RemoteName, RemoteRow, REMOTES, Remotes } from './remotes';

const feature = 'feature:automations';
const OWNING = { guard: { permission: 'channel:own', feature }, callers: ['person'] } as const;
const USING = { permission: 'automations:edit', feature } as const;

const listRemotes = query({
  name: 'remote_list',
  title: 'List OBS and Streamer.bot',
  summary: 'Say whether OBS and Streamer.bot are connected to a channel.',
  input: z.strictObject({ channel: ChannelRef }),
  output: listOf(
    z.object({
      remote: RemoteName,
      title: z.string(),
      usualPort: z.int(),
      connected: z.boolean(),
      place: z.string().nullable().describe('For the owner alone.'),
    }),
  ),
  guard: { permission: 'automations:read', feature },
  callers: ['person', 'app'],
  async handle({ channel }, { db, holds }) {
    const rows = await db.findBy(RemoteRow, { channel });
    return {
      items: RemoteName.options.map((remote) => {
        const { title, port: usualPort } = REMOTES[remote];
        const place = rows.find((row) => row.remote === remote)?.place ?? null;
        return {
          remote,
          title,
          usualPort,
          connected: place !== null,
          place: holds('channel:own') ? place : null,
        };
      }),
    };
  },
});

const connectRemote = command({
  name: 'remote_connect',
  title: 'Connect OBS or Streamer.bot',
  summary: 'Check that the program’s WebSocket server answers, and let the channel’s automations control it.',
  input: z.strictObject({
    channel: ChannelRef,
    remote: RemoteName,
    host: Host,
    port: Port.optional(),
    password: Password,
  }),
  output: Nothing,
  ...OWNING,
  guardNote: 'Only an admin’s address may be private.',
  async handle({ channel, remote, host, port = REMOTES[remote].port, password }, context) {
    const { work, use, once } = context;
    const [settings, trusted] = [{ host, port, password }, context.isAdmin];
    await once('check', () => namesIn(remote, [settings, guardOf(trusted, use(Settings))]).catch(refuse));
    await use(Remotes).save(work, channel, remote, settings, trusted);
    return {};
  },
});

const disconnectRemote = command({
  name: 'remote_disconnect',
  title: 'Disconnect OBS or Streamer.bot',
  summary: 'Forget the program’s address and password. Nodes that use it then fail.',
  input: z.strictObject({ channel: ChannelRef, remote: RemoteName }),
  output: Nothing,
  ...OWNING,
  async handle({ channel, remote }, { work, use }) {
    await use(Remotes).remove(work, channel, remote);
    return {};
  },
});

const Names = z.array(z.string()).optional();

const listNames = effect({
  name: 'remote_names',
  title: 'List scenes, sources or actions',
  summary: `List the scenes and sources of the channel’s OBS, or the actions of its Streamer.bot, to use in nodes. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({ channel: ChannelRef, remote: RemoteName }),
  output: z.object({ untrusted: untrusted({ scenes: Names, sources: Names, actions: Names }) }),
  guard: USING,
  callers: ['person', 'app'],
  readOnly: true,
  handle: async ({ channel, remote }, { use }) => ({
    untrusted: await namesIn(remote, await use(Remotes).accessTo(channel, remote)).catch(refuse),
  }),
});

const Named = z.string().default('');

const askObs = effect({
  name: 'obs_request',
  title: 'Send a request to OBS',
  summary: 'Send one of a fixed list of requests.',
  input: z.strictObject({
    channel: ChannelRef,
    request: z.enum([
      'switch_scene',
      'show_source',
      'hide_source',
      'mute',
      'unmute',
      'set_text',
      'enable_filter',
      'disable_filter',
      'save_replay',
    ]),
    scene: Named,
    source: Named,
    filter: Named,
    text: Named,
  }),
  output: Nothing,
  guard: USING,
  callers: ['automation'],
  inTests: ({ showOnStream }) => showOnStream,
  undo: 'never',
  async handle({ channel, ...request }, { use }) {
    await new Obs(...(await use(Remotes).accessTo(channel, 'obs'))).send(request).catch(refuse);
    return {};
  },
});

const runAction = effect({
  name: 'streamerbot_run',
  title: 'Start a Streamer.bot action',
  summary: 'Start an action by its name.',
  input: z.strictObject({
    channel: ChannelRef,
    action: z.string(),
    arguments: z.record(z.string(), z.unknown()).default({}),
  }),
  output: Nothing,
  guard: USING,
  callers: ['automation'],
  inTests: ({ showOnStream }) => showOnStream,
  undo: 'never',
  async handle({ channel, action, arguments: given }, { use }) {
    await new Streamerbot(...(await use(Remotes).accessTo(channel, 'streamerbot')))
      .run(action, given)
      .catch(refuse);
    return {};
  },
});

export const remoteOperations = [listRemotes, connectRemote, disconnectRemote, listNames, askObs, runAction];
