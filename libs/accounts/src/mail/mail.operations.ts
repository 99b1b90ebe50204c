import { query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { listOf, paging, Time, toPage } from '@stagedoor/kernel';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { Confirmations } from '../sign-in/confirmations';
import { Mailer, MailRow } from './mailer';

export const listHeldLinks = query({
  name: 'admin_link_list',
  title: 'List links to pass on',
  summary: 'Without a mail server, list the links that would have been mailed. Needs `identity_confirm`.',
  input: z.strictObject(paging),
  output: listOf(
    z.object({ id: z.string(), to: z.string(), subject: z.string(), link: z.string(), expiresAt: Time }),
  ),
  guard: 'admin',
  callers: ['person'],
  async handle(page, { db, use, browser, work }) {
    const mailer = use(Mailer);
    const rows = mailer.canSend
      ? []
      : await db.find(MailRow, olderThan(page, { expiresAt: MoreThan(work.now) }));
    if (rows.length > 0) await use(Confirmations).require(browser);
    const links = rows.map((row) => ({
      ...mailer.open(row),
      id: row.id,
      expiresAt: row.expiresAt.toISOString(),
    }));
    return toPage(links, page.limit);
  },
});
