import { Injectable, Logger } from '@nestjs/common';
import { Budgets, Keyring, Mishaps, networkOf, Settings } from '@stagedoor/gate';
import { Jobs, newId, type Enqueue, type Work } from '@stagedoor/journal';
import { DAY, HOUR, later, MINUTE, now, SECOND } from '@stagedoor/kernel';
import { Column, DataSource, Entity, LessThanOrEqual, PrimaryColumn } from 'typeorm';
import { sendBySmtp, SmtpError } from './smtp';

const FIRST_RETRY = 2 * SECOND;
const PATIENCE = 3 * DAY;
/** Longer than the time-outs of one attempt together. */
const ATTEMPT = 2 * MINUTE;

const LINKS = { span: HOUR, reason: 'Too many links were asked for.' };
const LINKS_TO = { ...LINKS, name: 'links to', limit: 5 };
const LINKS_BY = { ...LINKS, name: 'links by', limit: 100 };

interface Letter {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
  /** The page that it leads to. */
  readonly page: string;
}

@Entity('mails')
export class MailRow {
  @PrimaryColumn('text') id!: string;
  /** Whose account it concerns, so that it goes with it. */
  @Column('text', { nullable: true }) person!: string | null;
  /** Encrypted, as its link can be a credential. */
  @Column('text') letter!: string;
  @Column('integer') attempts!: number;
  @Column('timestamptz') dueAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
}

/** The outbox. Without a mail server, its letters wait there for the admin to pass their links on. */
@Injectable()
export class Mailer {
  readonly canSend: boolean;
  private readonly logger = new Logger('Mail');
  private readonly deliverAt: Enqueue;

  constructor(
    private readonly budgets: Budgets,
    private readonly mishaps: Mishaps,
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    jobs: Jobs,
  ) {
    this.canSend = settings.mail !== undefined;
    this.deliverAt = jobs.define('mail-deliver', 'outside', (id) => this.deliver(id));
    jobs.sweep('mails-sweep', 5 * SECOND, () => this.sweep());
  }

  send(work: Work, person: string | null, letter: Letter, life = PATIENCE): void {
    const id = newId();
    const times = { attempts: 0, dueAt: work.now, expiresAt: later(work.now, life) };
    work.write((db) =>
      db.insert(MailRow, { id, person, letter: this.keyring.encrypt('mail', letter), ...times }),
    );
    work.afterCommit(() => {
      if (this.canSend) this.deliverAt(id);
    });
  }

  /** Counts a link that someone asks to have mailed, so that nobody can flood an inbox or send spam. */
  ration(work: Work, to: string, asker: string): Promise<void> {
    return this.budgets.spendOnce(work, [LINKS_TO, to], [LINKS_BY, networkOf(asker)]);
  }

  open({ letter }: MailRow): Letter & { link: string } {
    const opened = this.keyring.decrypt('mail', letter) as Letter;
    return { ...opened, link: this.settings.publicUrl + opened.page };
  }

  private async sweep(): Promise<void> {
    const db = this.database.manager;
    await db.delete(MailRow, { expiresAt: LessThanOrEqual(now()) });
    if (!this.canSend) return;
    const due = await db.find(MailRow, { where: { dueAt: LessThanOrEqual(now()) }, take: 1000 });
    for (const { id } of due) this.deliverAt(id);
  }

  private async deliver(id: string): Promise<void> {
    const db = this.database.manager;
    const claim = await db.update(
      MailRow,
      { id, dueAt: LessThanOrEqual(now()) },
      { dueAt: later(now(), ATTEMPT) },
    );
    const row = claim.affected === 1 && (await db.findOneBy(MailRow, { id }));
    if (!row || !this.settings.mail) return;
    const { to, subject, text, link } = this.open(row);
    try {
      await sendBySmtp(this.settings.mail, { to, subject, text: `${text}\n\n${link}\n` });
    } catch (error) {
      if (!(error instanceof SmtpError)) throw error;
      this.logger.warn(error.message);
      await this.mishaps.noteJob('mail-deliver', error);
      if (!error.final) return this.retry(row);
    }
    await db.delete(MailRow, { id });
  }

  private async retry({ id, attempts }: MailRow): Promise<void> {
    const dueAt = later(now(), Math.min(HOUR, FIRST_RETRY * 2 ** attempts));
    await this.database.manager.update(MailRow, { id }, { attempts: attempts + 1, dueAt });
    this.deliverAt(id, dueAt);
  }
}
