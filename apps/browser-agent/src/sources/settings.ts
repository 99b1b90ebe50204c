import { Stored } from '@stagedoor/browser-kit/stored';

interface Common {
  readonly key: string;
  readonly enabled: boolean;
}

export interface RemoteSetting extends Common {
  readonly kind: 'remote';
  readonly name: string;
  readonly url: string;
  readonly transport: 'http' | 'sse';
  readonly headers: [string, string][];
  /** So that other pages learn of a sign-in. */
  readonly signedInAt?: number;
}

export interface ProviderSetting extends Common {
  readonly kind: 'provider';
  readonly id: string;
}

export type SourceSetting =
  RemoteSetting | ProviderSetting | (Common & { readonly kind: 'built-in' | 'webmcp' });

const FIXED: SourceSetting[] = [
  ...['browser', 'page'].map((key) => ({ kind: 'built-in', key, enabled: true }) as const),
  ...['bookmarks', 'history', 'downloads'].map((key) => ({ kind: 'built-in', key, enabled: false }) as const),
  { kind: 'webmcp', key: 'webmcp', enabled: false },
];

const MOST_OF_A_KIND = 16;

const stored = new Stored<SourceSetting[]>('sources', []);

function completed(saved: readonly SourceSetting[]): SourceSetting[] {
  return [
    ...FIXED.map((one) => saved.find(({ key }) => key === one.key) ?? one),
    ...saved.filter(({ kind }) => kind === 'remote' || kind === 'provider'),
  ];
}

/** In the order in which they get their names. Only the user's clicks change them: no tool does. */
export const sourceSettings = {
  read: async (): Promise<SourceSetting[]> => completed(await stored.read()),
  watch: (listener: () => void): (() => void) => stored.watch(listener),
};

export async function changeSource(
  key: string,
  change: Partial<Pick<RemoteSetting, 'enabled' | 'signedInAt'>>,
): Promise<void> {
  await stored.update((all) => completed(all).map((one) => (one.key === key ? { ...one, ...change } : one)));
}

/** It starts off. */
export async function addSource(
  added: Omit<RemoteSetting, 'enabled'> | Omit<ProviderSetting, 'enabled'>,
): Promise<void> {
  await stored.update((all) => {
    if (all.some(({ key }) => key === added.key)) throw new Error('That has been added already.');
    if (all.filter(({ kind }) => kind === added.kind).length >= MOST_OF_A_KIND)
      throw new Error(`There can be at most ${MOST_OF_A_KIND} of these. Remove one first.`);
    return [...all, { ...added, enabled: false }];
  });
}

/** The tools that may change things without asking, by their own names. The scope is a source's key, or a site's origin. */
export const allowances = new Stored<{ scope: string; tool: string }[]>('allowances', []);

export async function removeSource(key: string): Promise<void> {
  await stored.update((all) => all.filter((one) => one.key !== key));
  await allowances.update((all) => all.filter(({ scope }) => scope !== key));
}
