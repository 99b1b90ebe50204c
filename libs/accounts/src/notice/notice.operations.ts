import { command, query, type CallContext } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { Id, listOf, notFound, Nothing, paging, Refusal, Time, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { people, personIn } from '../person/person';
import { mute } from '../person/person.rules';
import { markRead, notices, type Notice } from './notice';
import { Kind, NOTICE_KINDS } from './notice-kinds';
import { NoticeRow } from './notice.view';
import { Notifier } from './notifier';

const NoticeSummary = z.object({
  id: z.string(),
  kind: Kind,
  locked: z.boolean(),
  title: z.string(),
  text: z.string(),
  page: z.string(),
  connections: z.array(z.string()),
  at: Time,
  read: z.boolean(),
});

async function ownNotice(id: string, { work, person }: CallContext): Promise<Notice> {
  const notice = await work.load(notices, id);
  if (notice?.to !== person || notice.deleted) throw notFound('notice');
  return notice;
}

const listNotices = query({
  name: 'notice_list',
  title: 'List notices',
  summary: 'List your notices, and count the unread ones.',
  input: z.strictObject(paging),
  output: listOf(NoticeSummary).extend({ unread: z.int() }),
  guard: 'no-channel',
  callers: ['person'],
  async handle(page, { db, person }) {
    const rows: Readonly<NoticeRow>[] = await db.find(NoticeRow, olderThan(page, { person }));
    const items = rows.map((row) => ({
      ...row,
      locked: NOTICE_KINDS[row.kind].locked,
      at: row.at.toISOString(),
    }));
    return { ...toPage(items, page.limit), unread: await db.countBy(NoticeRow, { person, read: false }) };
  },
});

const readNotices = command({
  name: 'notice_mark_read',
  title: 'Mark notices as read',
  summary: 'Mark some of your notices as read.',
  input: z.strictObject({ notices: z.array(Id).max(200) }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle(input, context) {
    for (const id of input.notices) {
      await ownNotice(id, context);
      await context.work.change(notices, id, markRead);
    }
    return {};
  },
});

const deleteNotice = command({
  name: 'notice_delete',
  title: 'Delete a notice',
  summary: 'Delete one of your notices, unless it is locked.',
  input: z.strictObject({ notice: Id }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ notice: id }, context) {
    const { kind } = await ownNotice(id, context);
    if (NOTICE_KINDS[kind].locked) throw new Refusal('conflict', 'A locked notice cannot be deleted.');
    await context.use(Notifier).delete(context.work, id);
    return {};
  },
});

const listNoticeKinds = query({
  name: 'notice_kinds',
  title: 'List the kinds of notice',
  summary: 'List the kinds of notice, and which of them you have muted.',
  input: Nothing,
  output: z.object({
    kinds: z.array(z.object({ kind: Kind, title: z.string(), locked: z.boolean(), muted: z.boolean() })),
  }),
  guard: 'no-channel',
  callers: ['person'],
  async handle(_, { work, person }) {
    const { muted } = await personIn(work, person);
    return {
      kinds: Kind.options.map((kind) => ({ kind, ...NOTICE_KINDS[kind], muted: muted.includes(kind) })),
    };
  },
});

const muteNotices = command({
  name: 'notice_mute',
  title: 'Mute a kind of notice',
  summary: 'Stop getting one kind of notice, under the bell and by mail, or get it again.',
  input: z.strictObject({ kind: Kind, muted: z.boolean() }),
  output: Nothing,
  guard: 'no-channel',
  callers: ['person'],
  async handle({ kind, muted }, { work, person }) {
    await work.change(people, person, mute(kind, muted));
    return {};
  },
});

export const noticeOperations = [listNotices, readNotices, deleteNotice, listNoticeKinds, muteNotices];
