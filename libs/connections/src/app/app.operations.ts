import { Confirmations } from '@stagedoor/accounts';
import { command, query } from '@stagedoor/gate';
import { listOf, Name, Nothing, paging, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { connectionIn } from '../connection/authority';
import { destinationOf } from '../consent/claims';
import { appIn, setBlocked } from './app';
import { canVerify, setVerified, verifiedAs, verifiedListIn } from './verified-list';

const AppSummary = z.object({
  id: z.string(),
  app: z.string().describe('Its client id.'),
  appName: z.string().describe('The app’s own claim.'),
  returnsTo: z.string(),
  verifiedAs: z.string().nullable(),
  address: z.string().nullable().describe('The address by which it can be verified, if any.'),
  blocked: z.boolean(),
  connections: z.int().describe('How many are live.'),
});

const listApps = query({
  name: 'admin_app_list',
  title: 'List apps',
  summary: 'List every app that has been connected, the latest first.',
  input: z.strictObject(paging),
  output: listOf(AppSummary),
  guard: 'admin',
  callers: ['person'],
  async handle({ limit, after }, { db, work }) {
    const latest = await db.query<{ id: string; live: number }[]>(
      `SELECT max(id) AS id, count(*) FILTER (WHERE ending IS NULL AND ends_at > $1)::integer AS live
       FROM connections GROUP BY app HAVING $2::text IS NULL OR max(id) < $2 ORDER BY 1 DESC LIMIT $3`,
      [work.now, after, limit + 1],
    );
    const list = await verifiedListIn(work);
    const summaries = latest.map(async ({ id, live }) => {
      const connection = await connectionIn(work, id);
      const { app, redirect } = connection;
      return {
        ...connection,
        ...destinationOf(redirect),
        id,
        verifiedAs: verifiedAs(list, connection),
        address: [app, redirect].find(canVerify) ?? null,
        blocked: (await appIn(work, app)).blocked,
        connections: live,
      };
    });
    return toPage(await Promise.all(summaries), limit);
  },
});

const blockApp = command({
  name: 'admin_app_block',
  title: 'Block an app',
  summary:
    'End every connection to a client id, stop what they left, even what was kept at a disconnect, and refuse new ones. Unblocking restores nothing.',
  input: z.strictObject({ app: z.string().trim().min(1).max(2000), blocked: z.boolean() }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ app, blocked }, { work }) {
    await setBlocked(work, app, blocked);
    return {};
  },
});

const listVerified = query({
  name: 'admin_verified_list',
  title: 'List verified addresses',
  summary: 'List the client-id URLs and redirects that make an app Verified.',
  input: Nothing,
  output: z.object({ entries: z.array(z.object({ address: z.string(), name: z.string() })) }),
  guard: 'admin',
  callers: ['person'],
  async handle(_, { work }) {
    return { entries: [...(await verifiedListIn(work))].map(([address, name]) => ({ address, name })) };
  },
});

const verifyAddress = command({
  name: 'admin_verified_set',
  title: 'Verify an app',
  summary:
    'Put a client-id URL or an exact redirect on the list under a name or, with `null`, take it off. Needs `identity_confirm`.',
  input: z.strictObject({
    address: z.string().trim().max(2000).refine(canVerify, 'must be an HTTPS address that is not loopback'),
    name: Name.nullable(),
  }),
  output: Nothing,
  guard: 'admin',
  callers: ['person'],
  async handle({ address, name }, { work, use, browser }) {
    await use(Confirmations).require(browser);
    await setVerified(work, address, name);
    return {};
  },
});

export const appOperations = [listApps, blockApp, listVerified, verifyAddress];
