import { isLoopback } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const AddressVerified = event(
  'AddressVerified',
  'An admin put a client-id URL or a redirect on the list of verified apps.',
  {
    address: z.string(),
    name: z.string(),
  },
);
const AddressUnverified = event(
  'AddressUnverified',
  'An admin took an address off the list of verified apps.',
  { address: z.string() },
);

const events = [AddressVerified, AddressUnverified];
type ListEvent = EventOf<typeof events>;

/** The name that each address is known by. */
type VerifiedList = ReadonlyMap<string, string>;

/** Not `vscode.dev/redirect`, which passes the code on to wherever the request says. */
const SHIPPED: VerifiedList = new Map([
  ['https://claude.ai/oauth/claude-code-client-metadata', 'Claude Code'],
  ['https://claude.ai/api/mcp/auth_callback', 'Claude'],
  ['https://claude.com/api/mcp/auth_callback', 'Claude'],
  ['https://chatgpt.com/oauth/client.json', 'ChatGPT'],
  ['https://chatgpt.com/connector_platform_oauth_redirect', 'ChatGPT'],
  ['https://grok.com/connectors-oauth-exchange-code/', 'Grok'],
  ['https://www.cursor.com/agents/mcp/oauth/callback', 'Cursor'],
  ['https://vscode.dev/oauth/client-metadata.json', 'VS Code'],
]);

const THE_LIST = 'apps';

export const verifiedLists: Decider<VerifiedList, ListEvent> = {
  name: 'verified',
  events,
  evolve(list = SHIPPED, { type, data }) {
    const others = new Map([...list].filter(([address]) => address !== data.address));
    return type === 'AddressVerified' ? others.set(data.address, data.name) : others;
  },
};

export async function verifiedListIn(work: Work): Promise<VerifiedList> {
  return (await work.load(verifiedLists, THE_LIST)) ?? SHIPPED;
}

/** Lists an address under a name or, with none, takes it off. */
export async function setVerified(work: Work, address: string, name: string | null): Promise<void> {
  await work.change(verifiedLists, THE_LIST, (list = SHIPPED) => {
    if ((list.get(address) ?? null) === name) return [];
    return [name === null ? AddressUnverified({ address }) : AddressVerified({ address, name })];
  });
}

/** Any program can listen on loopback or claim a scheme, so neither says who an app is. */
export function canVerify(address: string): boolean {
  return URL.parse(address)?.protocol === 'https:' && !isLoopback(address);
}

/** The name under which the list knows an app: by its client-id URL, or by the very redirect that it used. */
export function verifiedAs(
  list: VerifiedList,
  { app, redirect }: { app: string; redirect: string },
): string | null {
  return (
    [app, redirect]
      .filter(canVerify)
      .map((address) => list.get(address))
      .find(Boolean) ?? null
  );
}
