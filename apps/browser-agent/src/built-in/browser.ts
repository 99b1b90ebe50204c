import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { answer, failure, messageOf } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { documentIn, loaded, tabOf, targetOf } from '../tabs/documents';
import { objectionTo, requireOpen } from '../tabs/guard';
import { needed, tool, type BuiltIn } from './built-in';

async function describe({ id, active, url, title }: chrome.tabs.Tab): Promise<object> {
  return {
    tabId: id,
    active,
    ...((await objectionTo(url)) === undefined ? { url, title } : { closedToTheAgent: true }),
  };
}

async function requireTab(tabId: number): Promise<void> {
  const { url, pendingUrl = url } = await tabOf(tabId);
  for (const address of [url, pendingUrl]) await requireOpen(address);
}

async function arrival(tabId: number, signal: AbortSignal): Promise<CallToolResult> {
  const tab = await loaded(tabId, signal);
  const flaw = await documentIn(tabId).then(() => '', messageOf);
  return flaw.includes('error page')
    ? failure(`The page in tab ${tabId} could not be loaded.`)
    : answer(await describe(tab));
}

const tabs = tool({
  name: 'browser_tabs',
  description: 'List the open tabs, or create, activate, reload or close one.',
  reads: ['list'],
  input: z.strictObject({
    action: z.enum(['list', 'create', 'activate', 'reload', 'close']),
    tabId: z.int().optional(),
    url: z.string().optional().describe('For create.'),
  }),
  async run({ action, tabId, url }, signal) {
    if (action === 'list') return answer(await Promise.all((await chrome.tabs.query({})).map(describe)));
    if (action === 'create') {
      const { id = 0 } = await chrome.tabs.create({ url: await requireOpen(needed(url, 'url')) });
      return arrival(id, signal);
    }
    const id = needed(tabId, 'tabId');
    await requireTab(id);
    if (action === 'close') return chrome.tabs.remove(id).then(() => answer('It is closed.'));
    await (action === 'reload' ? chrome.tabs.reload(id) : chrome.tabs.update(id, { active: true }));
    return arrival(id, signal);
  },
});

const navigate = tool({
  name: 'browser_navigate',
  description:
    'Send a tab to an address, or back or forward, and wait for it to load. If the tab is empty or closed to the agent, create another instead.',
  reads: false,
  input: z.strictObject({
    action: z.enum(['goto', 'back', 'forward']).default('goto'),
    tabId: z.int(),
    url: z.string().optional(),
  }),
  async run({ action, tabId, url }, signal) {
    await requireTab(tabId);
    if (action === 'goto') await chrome.tabs.update(tabId, { url: await requireOpen(needed(url, 'url')) });
    // Chrome's own Back skips the pages on which the user did nothing, which is all that the agent opened.
    else
      await chrome.scripting.executeScript({
        target: targetOf(await documentIn(tabId)),
        args: [action === 'back' ? -1 : 1],
        func: (steps) => {
          history.go(steps);
        },
      });
    return arrival(tabId, signal);
  },
});

export const browser: BuiltIn = {
  title: 'Tabs',
  summary: 'List, open, close and navigate tabs.',
  tools: [tabs, navigate],
};
