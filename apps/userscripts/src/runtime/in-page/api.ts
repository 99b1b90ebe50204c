import type { Values } from '../../library/shelves';
import type { Ability } from '../../script/header';
import type { Download } from '../../script/script';
import type { Send } from '../messages';
import type { RequestDetails, Requesting } from './request';

export interface Equipment {
  readonly id: string;
  readonly info: object;
  readonly abilities: readonly Ability[];
  readonly resources: Partial<Record<string, Download>>;
  /** As they were when the script was last registered, which it is anew after each change. */
  readonly values: Values;
}

export type Menu = Map<string, { caption: string; act: () => void }>;

/** What a script was granted, under both spellings: `GM_getValue` answers at once, and `GM.getValue` with a promise. */
export async function equip(
  { id, info, abilities, resources, values }: Equipment,
  send: Send,
  request: ((send: Send, details: RequestDetails) => Requesting) | undefined,
  run: (granted: Record<string, unknown>) => Promise<unknown>,
): Promise<unknown> {
  // A flag, up while a write is on its way, tells the tab's next page that what it carries may be old. A sandboxed frame has no storage.
  const flag = (act: (storage: Storage) => unknown): unknown => {
    try {
      return act(sessionStorage);
    } catch {
      return null;
    }
  };
  const behind = abilities.includes('setValue') && flag((storage) => storage.getItem(id));
  const kept = new Map(behind ? ((await send({ kind: 'values' })) as Values) : values);
  if (behind)
    flag((storage) => {
      storage.removeItem(id);
    });
  const menu: Menu = new Map();
  if (abilities.includes('registerMenuCommand')) Reflect.set(globalThis, Symbol.for(id), menu);
  let saved: Promise<unknown> | undefined;
  const unsent = new Map<string, string | null>();
  const flush = async (): Promise<void> => {
    const [changes, stamp] = [[...unsent], String(performance.now())];
    unsent.clear();
    flag((storage) => {
      storage.setItem(id, stamp);
    });
    await send({ kind: 'keep', changes });
    flag((storage) => {
      if (storage.getItem(id) === stamp) storage.removeItem(id);
    });
  };
  const keep = (name: unknown, value?: unknown): void => {
    const json = JSON.stringify(value) as string | undefined;
    if (json === undefined) kept.delete(String(name));
    else kept.set(String(name), json);
    if (unsent.size === 0) saved = Promise.resolve().then(flush);
    unsent.set(String(name), json ?? null);
  };

  const functions: Record<string, (...args: never[]) => unknown> = {
    getValue(name: unknown, otherwise?: unknown): unknown {
      const json = kept.get(String(name));
      return json === undefined ? otherwise : JSON.parse(json);
    },
    setValue: keep,
    deleteValue: (name: unknown) => {
      keep(name);
    },
    listValues: () => [...kept.keys()],
    addStyle(css: string): HTMLStyleElement {
      const style = Object.assign(document.createElement('style'), { textContent: css });
      return (document.querySelector('head') ?? document.documentElement).appendChild(style);
    },
    getResourceText: (name: string) =>
      resources[name] && new TextDecoder().decode(Uint8Array.fromBase64(resources[name].base64)),
    getResourceURL: (name: string) =>
      resources[name] && `data:${resources[name].type.replaceAll(' ', '')};base64,${resources[name].base64}`,
    xmlhttpRequest: (details: RequestDetails) => request?.(send, details),
    registerMenuCommand(caption: string, act: () => void, options?: { id?: string }): string {
      const key = options?.id ?? caption;
      menu.set(key, { caption, act });
      return key;
    },
    unregisterMenuCommand: (key: string) => menu.delete(key),
    log: console.log,
  };

  const GM: Record<string, unknown> = { info };
  const granted: Record<string, unknown> = { GM, GM_info: info, unsafeWindow: window };
  for (const [name, act] of Object.entries(functions)) {
    if (!abilities.some((ability) => ability === name)) continue;
    granted[`GM_${name}`] = act;
    if (name === 'xmlhttpRequest') GM.xmlHttpRequest = act;
    else
      GM[name.replace('URL', 'Url')] = async (...args: never[]): Promise<unknown> => {
        const result = act(...args);
        if (/^(set|delete)Value$/.test(name)) await saved;
        return result;
      };
  }
  return run(granted);
}
