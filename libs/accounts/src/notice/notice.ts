import { erasable, event, type Decider, type Decision, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';
import { Kind } from './notice-kinds';

export const NoticeGiven = event('NoticeGiven', 'A person was told something.', {
  to: z.string(),
  kind: Kind,
  title: erasable(z.string(), ''),
  text: erasable(z.string(), ''),
  page: z.string(),
  /** The connections that it is about, whose leftovers can be taken over from it. */
  connections: z.array(z.string()).default([]),
});
const NoticeRead = event('NoticeRead', 'A person read a notice.', {});
const NoticeDeleted = event('NoticeDeleted', 'A notice was deleted, and its text erased.', {});

const events = [NoticeGiven, NoticeRead, NoticeDeleted];
type NoticeEvent = EventOf<typeof events>;

export type Notice = ReturnType<typeof NoticeGiven>['data'] & {
  readonly at: Date;
  readonly read: boolean;
  readonly deleted: boolean;
};

export const notices: Decider<Notice, NoticeEvent> = {
  name: 'notice',
  events,
  evolve(notice, happened) {
    switch (happened.type) {
      case 'NoticeGiven':
        return { ...happened.data, at: happened.at, read: false, deleted: false };
      case 'NoticeRead':
        return notice && { ...notice, read: true };
      case 'NoticeDeleted':
        return notice && { ...notice, title: '', text: '', deleted: true };
    }
  },
};

export const markRead: Decision<Notice, NoticeEvent> = (notice) =>
  notice?.read === false ? [NoticeRead({})] : [];

export const discard: Decision<Notice, NoticeEvent> = (notice) =>
  notice?.deleted === false ? [NoticeDeleted({})] : [];
