import { answer } from '@stagedoor/mcp-link';
import { z } from 'zod';
import { onlyOpen, requireOpen } from '../tabs/guard';
import { needed, tool, type BuiltIn } from './built-in';

const searching = { query: z.string().default(''), limit: z.int().min(1).max(200).default(20) };

export const bookmarks: BuiltIn = {
  title: 'Bookmarks',
  summary: 'Search, add and delete bookmarks.',
  permission: 'bookmarks',
  tools: [
    tool({
      name: 'browser_bookmarks',
      description: 'Search the bookmarks, or create or delete one. An empty query lists the newest.',
      reads: ['search'],
      input: z.strictObject({
        action: z.enum(['search', 'create', 'delete']),
        ...searching,
        url: z.string().optional(),
        title: z.string().optional(),
        bookmarkId: z.string().optional(),
      }),
      async run({ action, query, limit, url, title, bookmarkId }) {
        if (action === 'delete')
          return chrome.bookmarks
            .remove(needed(bookmarkId, 'bookmarkId'))
            .then(() => answer('It is deleted.'));
        const found =
          action === 'create'
            ? [await chrome.bookmarks.create({ title, url: await requireOpen(needed(url, 'url')) })]
            : await (query === '' ? chrome.bookmarks.getRecent(limit) : chrome.bookmarks.search(query));
        return answer(
          (await onlyOpen(found))
            .slice(0, limit)
            .map((one) => ({ bookmarkId: one.id, title: one.title, url: one.url })),
        );
      },
    }),
  ],
};

export const history: BuiltIn = {
  title: 'History',
  summary: 'Search the pages that you have visited.',
  permission: 'history',
  tools: [
    tool({
      name: 'browser_history',
      description: 'Search the pages that the user has visited, newest first.',
      reads: true,
      input: z.strictObject(searching),
      async run({ query, limit }) {
        const found = await onlyOpen(
          await chrome.history.search({ text: query, maxResults: limit, startTime: 0 }),
        );
        return answer(
          found.map(({ url, title, lastVisitTime = 0 }) => ({
            url,
            title,
            visitedAt: new Date(lastVisitTime),
          })),
        );
      },
    }),
  ],
};

export const downloads: BuiltIn = {
  title: 'Downloads',
  summary: 'List, start and cancel downloads.',
  permission: 'downloads',
  tools: [
    tool({
      name: 'browser_downloads',
      description: 'List the downloads, or start or cancel one.',
      reads: ['list'],
      input: z.strictObject({
        action: z.enum(['list', 'start', 'cancel']),
        ...searching,
        url: z.string().optional(),
        downloadId: z.int().optional(),
      }),
      async run({ action, query, limit, url, downloadId }) {
        if (action === 'start')
          return answer({
            downloadId: await chrome.downloads.download({ url: await requireOpen(needed(url, 'url')) }),
          });
        if (action === 'cancel')
          return chrome.downloads
            .cancel(needed(downloadId, 'downloadId'))
            .then(() => answer('It is not running any more.'));
        const found = await onlyOpen(
          await chrome.downloads.search({
            query: query === '' ? [] : [query],
            limit,
            orderBy: ['-startTime'],
          }),
        );
        return answer(
          found.map((one) => ({
            downloadId: one.id,
            url: one.url,
            file: one.filename,
            state: one.state,
            bytes: one.bytesReceived,
          })),
        );
      },
    }),
  ],
};
