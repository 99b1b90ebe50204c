import { within } from '@stagedoor/mcp-link';
import { requireOpen } from './guard';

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

/** Gives a tab up to 15 seconds to finish loading. */
export async function loaded(tabId: number, signal: AbortSignal): Promise<chrome.tabs.Tab> {
  for (let looks = 1; ; looks++) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    signal.throwIfAborted();
    const tab = await chrome.tabs.get(tabId);
    if (tab.status === 'complete' || looks === 100) return tab;
  }
}
