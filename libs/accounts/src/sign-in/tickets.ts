import type { Keyring } from '@stagedoor/gate';
import { newId, refuseDuplicate, type Work } from '@stagedoor/journal';
import { now, Refusal } from '@stagedoor/kernel';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { z } from 'zod';

export const Token = z.string().trim().min(1).max(2000);

@Entity('spent_tickets')
export class SpentTicketRow {
  @PrimaryColumn('text') id!: string;
  @Column('timestamptz') expiresAt!: Date;
}

interface Ticket<Payload> {
  readonly id: string;
  readonly issuedAt: number;
  readonly payload: Payload;
}

/**
 * A token that carries its own encrypted payload, and works once. Nothing is stored until it is used, so a
 * visitor cannot fill a table by asking for them, and the command line can make one while the server runs.
 */
export class TicketKind<Payload> {
  constructor(
    private readonly purpose: string,
    private readonly life: number,
    private readonly advice = 'This link has expired, was used, or is cut short. Ask for a new one.',
  ) {}

  issue(keyring: Keyring, payload: Payload): string {
    return keyring.encrypt(`ticket ${this.purpose}`, { id: newId(), issuedAt: now().getTime(), payload });
  }

  /** The payload. The ticket is used up by the work's commit, which fails if it already was. */
  redeem(work: Work, keyring: Keyring, token: string): Payload & { issuedAt: Date } {
    const ticket = this.open(keyring, token);
    const expiresAt = new Date((ticket?.issuedAt ?? 0) + this.life);
    if (!ticket || expiresAt <= work.now) throw new Refusal('not_found', this.advice);
    work.write((db) =>
      db.insert(SpentTicketRow, { id: ticket.id, expiresAt }).catch(refuseDuplicate(this.advice)),
    );
    work.validUntil(expiresAt);
    return { ...ticket.payload, issuedAt: new Date(ticket.issuedAt) };
  }

  private open(keyring: Keyring, token: string): Ticket<Payload> | undefined {
    try {
      return keyring.decrypt(`ticket ${this.purpose}`, token) as Ticket<Payload>;
    } catch {
      return undefined;
    }
  }
}
