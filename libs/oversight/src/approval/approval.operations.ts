import { standing } from '@stagedoor/connections';
import { Catalogue, command, Keyring, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { Id, later, listOf, Nothing, paging, Refusal, Time, toPage } from '@stagedoor/kernel';
import { MoreThan } from 'typeorm';
import { z } from 'zod';
import { ApprovalRow, LIFE } from './approval-desk';
import { ApprovalDenied, ApprovalGiven } from './approval.events';

const listApprovals = query({
  name: 'approval_list',
  title: 'List calls that wait for approval',
  summary: 'List the calls of your apps that wait for your answer, with their exact arguments, newest first.',
  input: z.strictObject(paging),
  output: listOf(
    z.object({
      id: z.string(),
      connection: z.string(),
      appName: z.string(),
      channelName: z.string().nullable(),
      tool: z.string(),
      title: z.string().nullable().describe('Null for a source’s tool.'),
      highRisk: z.boolean(),
      arguments: z.unknown(),
      askedAt: Time,
      lapsesAt: Time,
    }),
  ),
  guard: 'no-channel',
  callers: ['person'],
  async handle(page, { work, db, use, person, seats }) {
    const { items: rows, next } = toPage(
      await db.find(
        ApprovalRow,
        olderThan(page, { person, status: 'open' as const, lapsesAt: MoreThan(work.now) }),
      ),
      page.limit,
    );
    const items = [];
    for (const row of rows as Readonly<ApprovalRow>[]) {
      const connection = await standing(work, row.connection);
      if (!connection) continue;
      items.push({
        ...row,
        appName: connection.appName,
        channelName: seats.find(({ channel }) => channel === row.channel)?.name ?? null,
        title: use(Catalogue).find(row.tool)?.title ?? null,
        arguments: use(Keyring).decrypt('approval', row.arguments ?? ''),
        askedAt: row.askedAt.toISOString(),
        lapsesAt: row.lapsesAt.toISOString(),
      });
    }
    return { items, next };
  },
});

const answer = command({
  name: 'approval_answer',
  title: 'Approve or deny a call',
  summary: 'Approve a call for one use within ten minutes, or deny it for that long.',
  input: z.strictObject({ approval: Id, approve: z.boolean() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ approval: id, approve }, { work, db, person }) {
    const over = new Refusal(
      'not_found',
      'No such call waits for your answer. It may have lapsed, or have been answered.',
    );
    const where = { id, person, status: 'open', lapsesAt: MoreThan(work.now) } as const;
    const row = await db.findOneBy(ApprovalRow, where);
    if (!row) throw over;
    work.attribute({ connection: row.connection, channel: row.channel });
    work.record((approve ? ApprovalGiven : ApprovalDenied)({ approval: id, tool: row.tool }));
    work.write(async (within) => {
      const { affected } = await within.update(ApprovalRow, where, {
        status: approve ? 'approved' : 'denied',
        arguments: null,
        lapsesAt: later(work.now, LIFE),
      });
      if (affected === 0) throw over;
    });
    return {};
  },
});

export const approvalOperations = [listApprovals, answer];
