import { Stored } from '@stagedoor/browser-kit/stored';
import { isLoopback } from '../remote/typed';

/** The origins on which the agent has begun a sign-in. They stay, as the user stays signed in there. */
const guarded = new Stored<string[]>('guarded', []);

/** One server goes by several names: with a final dot, and on loopback by any of them. */
function siteOf(url: URL): string {
  return `${isLoopback(url) ? 'localhost' : url.hostname.replace(/\.$/, '')}:${url.port}`;
}

export async function guardOrigins(addresses: readonly string[]): Promise<void> {
  await guarded.update((sites) => [
    ...new Set([...sites, ...addresses.map((address) => siteOf(new URL(address)))]),
  ]);
}

/** Why the agent may not touch an address, if it may not. */
export async function objectionTo(address: string | undefined): Promise<string | undefined> {
  const url = URL.parse(address ?? '');
  if (!url || !/^https?:$/.test(url.protocol))
    return 'The agent acts only on http and https pages, and not on those of the browser or of extensions. It can open another tab with browser_tabs.';
  return (await guarded.read()).includes(siteOf(url))
    ? 'The agent has signed in to this server, so it may not act on its pages: it could give itself consent there. That is for the user to do.'
    : undefined;
}

export async function requireOpen(address: string | undefined): Promise<string> {
  const objection = await objectionTo(address);
  if (objection !== undefined) throw new Error(objection);
  return new URL(address ?? '').href;
}

export async function onlyOpen<Item extends { url?: string }>(items: readonly Item[]): Promise<Item[]> {
  const objections = await Promise.all(items.map(({ url }) => objectionTo(url)));
  return items.filter((_, index) => objections[index] === undefined);
}
