import { ALL_GROUPS } from '@stagedoor/kernel';
import { connect, type Assistant } from './assistant';
import { graphOf } from './graphs';
import { discPng } from './media';
import type { Json, Person } from './person';
import type { Upstream } from './upstream';

/** Markup, a formula, a template, quotes and a path, in a line that is a valid name. */
export const HOSTILE = `=1+1,<img src=x onerror=alert(1)>"';--{{7*7}}\\../Zoë`;

interface Furnished {
  readonly assistant: Assistant;
  /** Under the names that operations take them by. */
  readonly ids: Record<
    | 'channel'
    | 'connection'
    | 'source'
    | 'automation'
    | 'extension'
    | 'rule'
    | 'overlay'
    | 'widget'
    | 'media'
    | 'role'
    | 'invitation'
    | 'message',
    string
  >;
}

/** Gives a person a channel with one of everything, each with the same name or text, and an app with every right. */
export async function furnish(
  owner: Person,
  upstream: Upstream,
  text: string,
  namespace = 'demo',
): Promise<Furnished> {
  const channel = await owner.createChannel(text);
  const make = async (by: Person | Assistant, operation: string, input: Json): Promise<string> =>
    String((await by.call(operation, { channel, ...input })).id);

  upstream.tools = [{ name: 'echo', title: text, description: text, inputSchema: { type: 'object' } }];
  const source = await make(owner, 'source_add', { namespace, url: upstream.url });
  await owner.call('source_enable', { channel, source });
  const assistant = await connect(owner, {
    channels: [channel],
    groups: ALL_GROUPS,
    name: text,
    sources: [source],
  });
  const overlay = await make(assistant, 'overlay_create', { title: text });
  const ids = {
    channel,
    source,
    overlay,
    connection: assistant.connection,
    automation: await make(assistant, 'automation_create', {
      name: text,
      ...graphOf(['manual'], ['chat_send', { text: 'Hello' }]),
    }),
    extension: await make(assistant, 'extension_install', { package: 'quotes' }),
    rule: await make(assistant, 'bot_rule_create', {
      name: text,
      settings: { type: 'command', command: 'hello', text: 'Hello' },
    }),
    widget: await make(assistant, 'widget_create', {
      overlay,
      title: text,
      settings: { type: 'text', text },
    }),
    media: await make(owner, 'media_upload', { name: text, base64: discPng().toString('base64') }),
    role: await make(owner, 'role_create', { title: text, rights: ['channel:read'] }),
    invitation: await make(owner, 'invitation_create', { role: 'viewer' }),
    message: await make(owner, 'practice_say', { viewer: 'Viewer', text }),
  };
  await assistant.call('event_test', { channel, type: 'follow' });
  await assistant.call(`${namespace}_echo`, { text });
  return { assistant, ids };
}
