import { abilitiesOf } from '../script/header';
import { isActive, type Script } from '../script/script';
import type { Menu } from './in-page/api';

export interface MenuCommand {
  readonly caption: string;
  run(): Promise<unknown>;
}

function captionsIn(id: string): [string, string][] {
  return [...((Reflect.get(globalThis, Symbol.for(id)) as Menu | undefined) ?? [])].map(
    ([key, { caption }]) => [key, caption],
  );
}

function choose(id: string, key: string): void {
  setTimeout(() => (Reflect.get(globalThis, Symbol.for(id)) as Menu).get(key)?.act());
}

/** The commands live in the page, so they outlast the worker and go with the page. */
export async function menuOf(script: Script, tabId: number): Promise<MenuCommand[]> {
  const { id, header } = script;
  if (!isActive(script) || !abilitiesOf(header).includes('registerMenuCommand')) return [];
  const execute = (
    target: chrome.userScripts.InjectionTarget,
    act: (...args: never[]) => unknown,
    ...args: string[]
  ): Promise<chrome.userScripts.InjectionResult[]> =>
    chrome.userScripts.execute({
      target,
      worldId: id,
      injectImmediately: true,
      js: [{ code: `(${act.toString()})(...${JSON.stringify(args)})` }],
    });

  const frames = await execute({ tabId, allFrames: true }, captionsIn, id).catch(() => []);
  const commands = new Map<string, MenuCommand>();
  for (const { documentId, result } of frames.sort((a, b) => a.frameId - b.frameId)) {
    for (const [key, caption] of (result ?? []) as [string, string][])
      if (!commands.has(caption))
        commands.set(caption, {
          caption,
          run: () => execute({ tabId, documentIds: [documentId] }, choose, id, key),
        });
  }
  return [...commands.values()];
}
