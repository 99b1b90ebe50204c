import { randomBytes } from 'node:crypto';
import { connect, type Assistant } from './assistant';
import type { Json, Person } from './person';
import type { TestServer } from './test-server';

export const SOURCE_GROUPS = ['sources_read', 'sources_write', 'sources_risky'];

interface Scene {
  readonly owner: Person;
  readonly channel: string;
  readonly namespace: string;
  /** The input that names the source. */
  readonly which: { channel: string; source: string };
  /** An app that has picked it, with every right to sources. */
  readonly assistant: Assistant;
}

/** A new owner's channel with a source that is switched on. */
export async function withSource(server: TestServer, url: string, input: Json = {}): Promise<Scene> {
  const { owner, channel } = await server.owner();
  const namespace =
    typeof input.namespace === 'string' ? input.namespace : `s${randomBytes(4).toString('hex')}`;
  const source = String((await owner.call('source_add', { channel, url, ...input, namespace })).id);
  await owner.call('source_enable', { channel, source });
  const assistant = await connect(owner, { channels: [channel], groups: SOURCE_GROUPS, sources: [source] });
  return { owner, channel, namespace, which: { channel, source }, assistant };
}
