import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { ApprovalGone, Keyring, type ApprovalRequest, type Approvals } from '@stagedoor/gate';
import { Jobs, newId, type Work } from '@stagedoor/journal';
import { later, MINUTE, now, pages, Refusal, SECOND } from '@stagedoor/kernel';
import { stringify } from 'safe-stable-stringify';
import { Column, DataSource, Entity, LessThanOrEqual, MoreThan, PrimaryColumn } from 'typeorm';
import { ApprovalAsked } from './approval.events';

export const LIFE = 10 * MINUTE;
const [MOST_OPEN, LARGEST_KILOBYTES] = [20, 256];

/** One for each connection and call, from the question until it is used or lapses. */
@Entity('approvals')
export class ApprovalRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') connection!: string;
  @Column('text') person!: string;
  @Column('text', { nullable: true }) channel!: string | null;
  @Column('text') tool!: string;
  @Column('boolean') highRisk!: boolean;
  /** Of the tool, the channel and the arguments. */
  @Column('text') digest!: string;
  /** Encrypted, and gone with the answer. */
  @Column('text', { nullable: true }) arguments!: string | null;
  @Column('text') status!: 'open' | 'approved' | 'denied';
  @Column('timestamptz') askedAt!: Date;
  @Column('timestamptz') lapsesAt!: Date;
}

@Injectable()
export class ApprovalDesk implements Approvals {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    jobs: Jobs,
  ) {
    jobs.sweep('approvals-forget', 10 * SECOND, async () => {
      await database.manager.delete(ApprovalRow, { lapsesAt: LessThanOrEqual(now()) });
    });
  }

  async redeem(work: Work, request: ApprovalRequest): Promise<boolean> {
    const row = await this.find(this.keyOf(work, request));
    if (row?.status === 'denied')
      throw new Refusal(
        'approval_denied',
        'The user denied this call. Do not make it again unless they ask you to.',
      );
    if (row?.status !== 'approved') return false;
    work.validUntil(row.lapsesAt);
    work.write(async (db) => {
      if ((await db.delete(ApprovalRow, { id: row.id })).affected === 0) throw new ApprovalGone();
    });
    return true;
  }

  async ask(work: Work, request: ApprovalRequest): Promise<(isOver: () => boolean) => Promise<void>> {
    const key = this.keyOf(work, request);
    if (!(await this.find(key))) await this.open(work, key, request);
    return async (isOver) => {
      while (!isOver() && (await this.find(key))?.status === 'open') await pause(250);
    };
  }

  private async open(
    work: Work,
    key: Pick<ApprovalRow, 'connection' | 'digest'>,
    { tool, highRisk, arguments: given }: ApprovalRequest,
  ): Promise<void> {
    const {
      origin: { person, channel },
      now: askedAt,
    } = work;
    if (Buffer.byteLength(JSON.stringify(given)) > LARGEST_KILOBYTES * 1024)
      throw new Refusal(
        'too_large',
        `A call that needs approval has at most ${LARGEST_KILOBYTES} KB of arguments.`,
      );
    if (
      (await this.database.manager.countBy(ApprovalRow, {
        connection: key.connection,
        status: 'open',
        lapsesAt: MoreThan(askedAt),
      })) >= MOST_OPEN
    )
      throw new Refusal(
        'approval_required',
        `${MOST_OPEN} other calls already wait for the user’s approval. Ask them to answer those first.`,
        { page: pages.approvals },
      );

    const sealed = this.keyring.encrypt('approval', given);
    const row = {
      ...key,
      id: newId(),
      person: person ?? '',
      channel,
      tool,
      highRisk,
      arguments: sealed,
      status: 'open',
      askedAt,
      lapsesAt: later(askedAt, LIFE),
    } as const;
    work.record(ApprovalAsked({ approval: row.id, tool }));
    work.write((db) => db.delete(ApprovalRow, { ...key, lapsesAt: LessThanOrEqual(askedAt) }));
    work.write((db) => db.createQueryBuilder().insert().into(ApprovalRow).values(row).orIgnore().execute());
  }

  /** With the channel's id, as a name in the arguments can come to mean another. */
  private keyOf(
    { origin: { connection, channel } }: Work,
    { tool, arguments: given }: ApprovalRequest,
  ): Pick<ApprovalRow, 'connection' | 'digest'> {
    return {
      connection: connection ?? '',
      digest: this.keyring.sign('approval', stringify([tool, channel, given])),
    };
  }

  private find(key: Pick<ApprovalRow, 'connection' | 'digest'>): Promise<ApprovalRow | null> {
    return this.database.manager.findOneBy(ApprovalRow, { ...key, lapsesAt: MoreThan(now()) });
  }
}
