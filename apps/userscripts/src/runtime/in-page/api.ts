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
  /** Left out where there is time to ask for the newest. */
  readonly values?: Values;
}

export type Menu = Map<string, { caption: string; act: () => void }>;

/** What a script was granted, under both spellings: `GM_getValue` answers at once, and `GM.getValue` with a promise. */
export async function equip(
  { id, info, abilities, resources, values }: Equipment,
  send: Send,
  request: ((send: Send, details: RequestDetails) => Requesting) | undefined,
  run: (granted: Record<string, unknown>) => Promise<unknown>,
): Promise<unknown> {
  const kept = new Map(values ?? ((await send({ kind: 'values' })) as Values));
  const menu: Menu = new Map();
  if (abilities.includes('registermenucommand')) Reflect.set(globalThis, Symbol.for(id), menu);
  let saved: Promise<unknown> | undefined;
  const keep = (name: unknown, value?: unknown): void => {
    const json = JSON.stringify(value) as string | undefined;
    if (json === undefined) kept.delete(String(name));
    else kept.set(String(name), json);
    saved = send({ kind: 'value', name: String(name), json });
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
  const granted: Record<string, unknown> = { GM, GM_info: info };
  for (const [name, act] of Object.entries(functions)) {
    if (!abilities.some((ability) => ability === name.toLowerCase())) continue;
    granted[`GM_${name}`] = act;
    if (name === 'xmlhttpRequest') GM.xmlHttpRequest = act;
    else
      GM[name.replace('URL', 'Url')] = async (...args: never[]): Promise<unknown> => {
        saved = undefined;
        const result = act(...args);
        await Promise.resolve(saved);
        return result;
      };
  }
  return run(granted);
}
