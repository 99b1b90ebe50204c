import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { answer } from '@stagedoor/mcp-link';
import { z } from 'zod';
import type { Actions } from '../in-page/actions';
import { documentIn, inPage, loaded, pause, tabOf } from '../tabs/documents';
import { requireOpen } from '../tabs/guard';
import { tool, type BuiltIn, type BuiltInTool } from './built-in';

const anyTab = z.int().optional().describe('By default the tab that the user is looking at.');
/** The user approves a change in one tab, and may have gone to another by then. */
const tabId = z.int().describe('From browser_tabs, page_read or page_snapshot.');
const element = {
  ref: z.string().optional().describe('From page_snapshot.'),
  selector: z.string().optional().describe('CSS, in place of ref.'),
};
const Paged = z.strictObject({
  tabId: anyTab,
  selector: z.string().optional().describe('Only this part of the page.'),
  offset: z.int().min(0).default(0),
  maxChars: z.int().min(1).max(80_000).default(20_000),
});

function reading(action: 'read' | 'snapshot', description: string): BuiltInTool {
  return tool({
    name: `page_${action}`,
    description,
    reads: true,
    input: Paged,
    async run({ tabId: id, selector, offset, maxChars }, signal) {
      const page = await documentIn(id);
      const [whole, end] = [await inPage(page, action, { selector }, signal), offset + maxChars];
      const { url, title } = page;
      return answer({
        tabId: page.tabId,
        url,
        title,
        totalChars: whole.length,
        offset,
        nextOffset: end < whole.length ? end : undefined,
        text: whole.slice(offset, end).toWellFormed(),
      });
    },
  });
}

function acting<Name extends 'click' | 'fill' | 'keyboard'>(
  action: Name,
): (input: Parameters<Actions[Name]>[0] & { tabId: number }, signal: AbortSignal) => Promise<CallToolResult> {
  return async (input, signal) => {
    const { status } = await tabOf(input.tabId);
    const done = await inPage(await documentIn(input.tabId), action, input, signal);
    // For the page that it may lead to, and not for one that was loading all along.
    if (status === 'complete') await loaded(input.tabId, signal).catch(() => undefined);
    return answer(done);
  };
}

const click = tool({
  name: 'page_click',
  description: 'Click an element.',
  reads: false,
  input: z.strictObject({ tabId, ...element }),
  run: acting('click'),
});

const fill = tool({
  name: 'page_fill',
  description:
    'Replace the text of a field, choose an option of a list by its label, or set a checkbox with true or false.',
  reads: false,
  input: z.strictObject({ tabId, ...element, value: z.string().max(100_000) }),
  run: acting('fill'),
});

const keyboard = tool({
  name: 'page_keyboard',
  description: 'Type text, press a key, or both, in an element or wherever the focus is.',
  reads: false,
  input: z.strictObject({
    tabId,
    ...element,
    text: z.string().max(2000).optional(),
    key: z
      .string()
      .regex(/^(\w+\+)*(\w+|.)$/, 'must be a key, such as Enter or Control+/')
      .optional()
      .describe('Such as Enter, Escape, ArrowDown or Shift+Tab. It comes after the text.'),
  }),
  run: acting('keyboard'),
});

const wait = tool({
  name: 'page_wait',
  description: 'Wait until an element or some text is shown. It runs no code.',
  reads: true,
  input: z
    .strictObject({
      tabId: anyTab,
      selector: z.string().optional(),
      text: z.string().optional(),
      seconds: z.number().min(0).max(60).default(5),
    })
    .refine(({ selector, text }) => selector ?? text, 'Give selector or text.'),
  async run({ tabId: asked, seconds, ...wanted }, signal) {
    const [{ id }, deadline] = [await tabOf(asked), Date.now() + seconds * 1000];
    // Each look is a new one, so that it follows the tab to its next page.
    do {
      const { url, status } = await tabOf(id);
      if (url !== undefined) await requireOpen(url);
      const shown = await documentIn(id)
        .then((page) => inPage(page, 'shows', wanted, signal))
        .catch(async (error: unknown) => {
          if (status === 'complete' && (await tabOf(id)).status === 'complete') throw error;
        });
      if (shown === 'true') return answer('It is there.');
      signal.throwIfAborted();
      await pause();
    } while (Date.now() < deadline);
    throw new Error(`It did not appear within ${seconds} seconds.`);
  },
});

const screenshot = tool({
  name: 'page_screenshot',
  description: 'Take a picture of what is visible of a tab, which must be the active one of its window.',
  reads: true,
  input: z.strictObject({ tabId: anyTab }),
  async run({ tabId: asked }) {
    const [before, { id, windowId, active }] = [await documentIn(asked), await tabOf(asked)];
    if (!active) throw new Error('That tab is not in view. Activate it with browser_tabs.');
    const picture = await chrome.tabs.captureVisibleTab(windowId, { format: 'jpeg', quality: 75 });
    if (!(await tabOf(id)).active || (await documentIn(id)).documentId !== before.documentId)
      throw new Error('The tab changed meanwhile.');
    return {
      content: [{ type: 'image', mimeType: 'image/jpeg', data: picture.slice(picture.indexOf(',') + 1) }],
    };
  },
});

export const page: BuiltIn = {
  title: 'Pages',
  summary: 'Read a page, take its picture, click, fill in and type.',
  tools: [
    reading('read', 'Read what a page shows, as Markdown. Go on with nextOffset.'),
    reading(
      'snapshot',
      'List a page’s headings, links, buttons and fields, each with a ref for page_click and page_fill.',
    ),
    click,
    fill,
    keyboard,
    wait,
    screenshot,
  ],
};
