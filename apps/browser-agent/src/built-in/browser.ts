import { answer } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { documentIn, loaded, tabOf, targetOf } from '../tabs/documents';
import { objectionTo, requireOpen } from '../tabs/guard';
import { needed, tool, type BuiltIn } from './built-in';

const BLANK = /^(about:blank|chrome:\/\/newtab\/)$/;

async function describe({ id, active, url, title }: chrome.tabs.Tab): Promise<object> {
  return {
    tabId: id,
    active,
    ...((await objectionTo(url)) === undefined ? { url, title } : { closedToTheAgent: true }),
  };
}

/** An empty tab may be sent somewhere, or closed. */
async function requireTab(tabId: number): Promise<void> {
  const { url = '', pendingUrl } = await tabOf(tabId);
  for (const address of [url, pendingUrl ?? url]) if (!BLANK.test(address)) await requireOpen(address);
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
      return answer(await describe(await loaded(id, signal)));
    }
    const id = needed(tabId, 'tabId');
    await requireTab(id);
    if (action === 'close') return chrome.tabs.remove(id).then(() => answer('It is closed.'));
    await (action === 'reload' ? chrome.tabs.reload(id) : chrome.tabs.update(id, { active: true }));
    return answer(await describe(await loaded(id, signal)));
  },
});

const navigate = tool({
  name: 'browser_navigate',
  description: 'Send a tab to an address, or back or forward, and wait for it to load.',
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
    return answer(await describe(await loaded(tabId, signal)));
  },
});

export const browser: BuiltIn = {
  title: 'Tabs',
  summary: 'List, open, close and navigate tabs.',
  tools: [tabs, navigate],
};
