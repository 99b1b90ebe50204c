import { Injectable } from '@nestjs/common';
import { Budgets } from '@stagedoor/gate';
import { Journal, newId, Reactions, type Work } from '@stagedoor/journal';
import { DAY, pages, type Right } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { roleOf, type Channel } from '../channel/channel';
import { Mailer } from '../mail/mailer';
import { people } from '../person/person';
import { PersonDeleted } from '../person/person.events';
import { discard, NoticeGiven, notices } from './notice';
import { NoticeRow } from './notice.view';

export type Message = Parameters<typeof NoticeGiven>[0];

/** An address that was never verified may be a stranger's, so it gets only so much. */
const TO_UNVERIFIED = { name: 'unverified mail', limit: 20, span: DAY, reason: 'Enough mail for today.' };

@Injectable()
export class Notifier {
  constructor(
    private readonly budgets: Budgets,
    private readonly mailer: Mailer,
    reactions: Reactions,
    journal: Journal,
    database: DataSource,
  ) {
    reactions.on('notices-erase', [PersonDeleted], async (person) => {
      for (const { id } of await database.manager.findBy(NoticeRow, { person })) {
        await journal.transact((work) => this.delete(work, id));
      }
    });
  }

  /** Puts a notice under the person's bell and into the mail. Under one id, it is given once. */
  async tell(work: Work, message: Message, id = newId()): Promise<void> {
    const { to, kind, title, text, page } = message;
    const person = await work.load(people, to);
    if (!person || person.status === 'deleted' || person.muted.includes(kind)) return;
    if (await work.load(notices, id)) return;

    await work.change(notices, id, () => [NoticeGiven(message)]);
    if (!this.mailer.canSend || person.email === null) return;
    if (!person.emailVerified && !(await this.budgets.trySpending([TO_UNVERIFIED, to]))) return;
    this.mailer.send(work, to, { to: person.email, subject: title, text, page });
  }

  /** Tells each member of a channel whose role has the right. */
  async tellHolders(work: Work, channel: Channel, right: Right, message: Omit<Message, 'to'>): Promise<void> {
    for (const to of channel.members.keys())
      if (roleOf(channel, to)?.rights.includes(right)) await this.tell(work, { to, ...message });
  }

  tellOfAccountChange(work: Work, to: string, title: string): Promise<void> {
    const text =
      'If you did not do this, reset your password, which signs every device out and disconnects every app. Then remove any passkey or linked account that is not yours.';
    return this.tell(work, { to, kind: 'account_changed', title, text, page: pages.account });
  }

  async delete(work: Work, id: string): Promise<void> {
    await work.change(notices, id, discard);
    work.erase(notices, id);
  }
}
