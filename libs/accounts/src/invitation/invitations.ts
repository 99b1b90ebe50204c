import { Injectable } from '@nestjs/common';
import { digestOf, randomToken, Settings } from '@stagedoor/gate';
import { newId, type Work } from '@stagedoor/journal';
import { DAY, later, pages, Refusal } from '@stagedoor/kernel';
import { Column, DataSource, Entity, MoreThan, PrimaryColumn } from 'typeorm';
import { z } from 'zod';
import { channels } from '../channel/channel';
import { Mailer } from '../mail/mailer';
import { personIn } from '../person/person';
import { instance, INSTANCE } from '../setup/instance';
import { join } from '../team/members';
import { rightLacked } from '../team/roles';

const LIFE = 7 * DAY;

/** A way in for one person: to a channel or, with none, only to an account. */
@Entity('invitations')
export class InvitationRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') digest!: string;
  @Column('text', { nullable: true }) channel!: string | null;
  @Column('text', { nullable: true }) role!: string | null;
  /** Nobody, for the one that open sign-up mails. */
  @Column('text', { nullable: true }) inviter!: string | null;
  /** Where it was mailed. Nobody else was shown its link, so whoever has it gets mail there. */
  @Column('text', { nullable: true }) email!: string | null;
  @Column('timestamptz') expiresAt!: Date;
}

type Terms = Pick<InvitationRow, 'channel' | 'role' | 'inviter'>;

export const Invited = z.object({
  id: z.string(),
  link: z.string().nullable().describe('To pass on, unless it was mailed.'),
});

@Injectable()
export class Invitations {
  constructor(
    private readonly database: DataSource,
    private readonly mailer: Mailer,
    private readonly settings: Settings,
  ) {}

  async create(
    work: Work,
    terms: Terms,
    letter?: { to: string; subject: string; askedBy: string },
  ): Promise<z.input<typeof Invited>> {
    const [id, token] = [newId(), randomToken()];
    const mailed = this.mailer.canSend ? letter : undefined;
    const row = {
      ...terms,
      id,
      digest: digestOf(token),
      email: mailed?.to ?? null,
      expiresAt: later(work.now, LIFE),
    };
    work.write((db) => db.insert(InvitationRow, row));
    if (!mailed) return { id, link: this.settings.publicUrl + pages.join(token) };

    const { to, subject, askedBy } = mailed;
    const text =
      'To accept, open this link within a week. It works once. If you did not expect it, ignore it.';
    await this.mailer.ration(work, to, askedBy);
    this.mailer.send(work, terms.inviter, { to, subject, text, page: pages.join(token) });
    return { id, link: null };
  }

  async find(work: Work, token: string): Promise<InvitationRow> {
    const where = { digest: digestOf(token), expiresAt: MoreThan(work.now) };
    const invitation = await this.database.manager.findOneBy(InvitationRow, where);
    if (!invitation || !(await isBacked(work, invitation))) throw gone();
    return invitation;
  }

  /** Uses an invitation up, and seats the person in its channel. */
  async accept(work: Work, token: string, person: string): Promise<InvitationRow> {
    const invitation = await this.find(work, token);
    const { id, channel, role } = invitation;
    work.attribute({ channel });
    if (channel !== null && role !== null)
      await work.change(channels, channel, join(person, role, invitation.inviter ?? undefined));
    work.write(async (db) => {
      if ((await db.delete(InvitationRow, { id })).affected !== 1) throw gone();
    });
    return invitation;
  }
}

/** An invitation is worth what its sender could give today. */
async function isBacked(work: Work, { channel: id, role, inviter }: InvitationRow): Promise<boolean> {
  if (inviter === null) return (await work.load(instance, INSTANCE))?.openSignUp === true;
  const sender = await personIn(work, inviter);
  if (sender.status !== 'active') return false;
  if (id === null) return sender.admin;
  const channel = await work.load(channels, id);
  const rights = channel?.roles.get(role ?? '')?.rights;
  return (
    channel !== undefined &&
    rights !== undefined &&
    !rightLacked(channel, inviter, ['members:manage', ...rights])
  );
}

function gone(): Refusal {
  return new Refusal(
    'not_found',
    'This invitation has expired, was used or was withdrawn. Ask for a new one.',
  );
}
