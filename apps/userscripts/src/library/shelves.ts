import { StoredEach } from '@stagedoor/browser-kit/stored';
import type { Runs, Script } from '../script/script';

export const scripts = new StoredEach<Script>('script', undefined);

export const runs = new StoredEach<Runs, Runs>('runs', { runCount: 0 });

/** What a script has kept with `GM_setValue`: pairs of a name and JSON. No tool reads it. */
export type Values = [string, string][];
export const values = new StoredEach<Values, Values>('values', []);

export function byName(all: Record<string, Script>): Script[] {
  return Object.values(all).sort(
    (a, b) => a.header.name.localeCompare(b.header.name) || a.id.localeCompare(b.id),
  );
}

export async function allScripts(): Promise<Script[]> {
  return byName(await scripts.read());
}

export async function noteError(id: string, message: string | undefined): Promise<void> {
  await runs.of(id).update((before) => ({ ...before, lastError: message?.slice(0, 500) }));
}
