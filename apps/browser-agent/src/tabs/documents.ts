import { within } from '@stagedoor/mcp-link';
import type { Actions, Outcome } from '../in-page/actions';
import { requireOpen } from './guard';

const TO_ACT = 30_000;

/** One loaded page. What is sent to it cannot land on another that the tab has gone to since. */
export interface OpenDocument {
  readonly tabId: number;
  readonly documentId: string;
  readonly url: string;
  readonly title: string;
}

/** By default the one that the user is looking at. */
export async function tabOf(tabId: number | undefined): Promise<chrome.tabs.Tab & { id: number }> {
  const [tab] =
    tabId === undefined
      ? await chrome.tabs.query({ active: true, currentWindow: true })
      : [await chrome.tabs.get(tabId)];
  if (tab?.id === undefined) throw new Error('No tab is open.');
  return { ...tab, id: tab.id };
}

/** The top document of a tab, if the agent may act on it. */
export async function documentIn(tabId: number | undefined, patience = 5000): Promise<OpenDocument> {
  const { id, url, title = '' } = await tabOf(tabId);
  await requireOpen(url);
  const [frame] = await within(
    patience,
    chrome.scripting.executeScript({
      target: { tabId: id },
      injectImmediately: true,
      func: () => location.href,
    }),
  );
  return { tabId: id, documentId: frame?.documentId ?? '', url: await requireOpen(frame?.result), title };
}

export function targetOf({ tabId, documentId }: OpenDocument): chrome.scripting.InjectionTarget {
  return { tabId, documentIds: [documentId] };
}

/** In a world of our own, which shares the page's elements and none of its scripts. */
export async function inPage<Name extends keyof Actions>(
  page: OpenDocument,
  name: Name,
  input: Parameters<Actions[Name]>[0],
  signal?: AbortSignal,
): Promise<string> {
  const injection = { target: targetOf(page), injectImmediately: true };
  const perform = (action: string, json: string): Promise<Outcome> =>
    (Reflect.get(globalThis, 'perform') as (action: string, input: unknown) => Promise<Outcome>)(
      action,
      JSON.parse(json),
    );
  await within(TO_ACT, chrome.scripting.executeScript({ ...injection, files: ['page.js'] }), signal);
  signal?.throwIfAborted();
  const [frame] = await within(
    TO_ACT,
    chrome.scripting.executeScript({ ...injection, func: perform, args: [name, JSON.stringify(input)] }),
    signal,
  );
  if (frame?.result?.error !== undefined) throw new Error(frame.result.error);
  return frame?.result?.text ?? 'The page went away meanwhile.';
}

export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 150));
}

/** Gives a tab up to 15 seconds to finish loading. */
export async function loaded(tabId: number, signal: AbortSignal): Promise<chrome.tabs.Tab> {
  for (let looks = 1; ; looks++) {
    await pause();
    signal.throwIfAborted();
    const tab = await chrome.tabs.get(tabId);
    if (tab.status === 'complete' || looks === 100) return tab;
  }
}
