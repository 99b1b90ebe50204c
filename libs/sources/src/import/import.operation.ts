import { command, describeIssues } from '@stagedoor/gate';
import { ChannelRef, oneLine, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { addSource, MANAGING, obstacleToAdding } from '../source/adding';
import { Address, HeaderSet, type Endpoint } from '../source/endpoint';
import { placeholderIn, serversIn } from './client-config';

const Entry = z.object({ url: Address, headers: HeaderSet.nullish() });

/** The address and headers of an entry, or why it cannot be imported. */
function read(entry: unknown): z.output<typeof Entry> | string {
  const given = z.looseObject({}).safeParse(entry).data;
  if (!given) return 'It is not an object.';
  if (given.command !== undefined)
    return 'It runs a program. Only the server’s operator can allow that, in STAGEDOOR_STDIO_SERVERS.';
  const wanted = { url: given.url ?? given.serverUrl, headers: given.headers };
  if (wanted.url === undefined) return 'It has no url.';
  const placeholder = placeholderIn(wanted);
  if (placeholder) return `It has ${placeholder}, which only its own program can fill in. Write the value.`;
  const { data, error } = Entry.safeParse(wanted);
  return error ? describeIssues(error.issues) : data;
}

function namespaceOf(name: string): string | undefined {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('_')
    .slice(0, 32);
}

export const importSources = command({
  name: 'source_import',
  title: 'Import sources',
  summary:
    'Add the servers in the `mcpServers` or `servers` JSON of Claude, Cursor or VS Code, each switched off.',
  input: z.strictObject({ channel: ChannelRef, text: z.string().max(1_000_000, 'must be at most 1 MB') }),
  output: z.object({
    added: z.array(z.object({ name: z.string(), id: z.string(), namespace: z.string() })),
    skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
  }),
  guard: MANAGING,
  guardNote: 'Only an admin’s addresses may be private.',
  callers: ['person'],
  async handle({ channel, text }, context) {
    const servers = serversIn(text);
    if (servers.length > 200)
      throw new Refusal('invalid_input', 'It has more than the limit of 200 servers.');
    const wanted = new Map<string, { name: string; endpoint: Endpoint }>();
    const skipped = [];
    for (const [key, entry] of servers) {
      const [name, namespace = '', found] = [oneLine(key, '(no name)'), namespaceOf(key), read(entry)];
      const reason =
        (typeof found === 'string' ? found : undefined) ??
        (namespace === '' ? 'Its name has no letter or digit for a namespace.' : undefined) ??
        (wanted.has(namespace) ? `An earlier entry has the namespace ${namespace}.` : undefined) ??
        (await obstacleToAdding(context, channel, namespace, wanted.size));
      if (reason !== undefined) skipped.push({ name, reason });
      else if (typeof found !== 'string') {
        wanted.set(namespace, {
          name,
          endpoint: { url: found.url, headers: found.headers ?? {}, trusted: context.isAdmin },
        });
      }
    }
    const added = [...wanted].map(async ([namespace, { name, endpoint }]) => ({
      name,
      namespace,
      id: await addSource(context, namespace, endpoint),
    }));
    return { added: await Promise.all(added), skipped };
  },
});
