import { Injectable } from '@nestjs/common';
import { digestOf, Keyring } from '@stagedoor/gate';
import { Jobs } from '@stagedoor/journal';
import { later, MINUTE, now, SECOND } from '@stagedoor/kernel';
import type { AdapterPayload } from 'oidc-provider';
import { Column, DataSource, Entity, IsNull, LessThan, PrimaryColumn, type EntityManager } from 'typeorm';

/** A client, request, code or token. Its id, which may be the secret itself, is kept only as a digest. */
@Entity('oauth_records')
export class OAuthRow {
  @PrimaryColumn('text') kind!: string;
  @PrimaryColumn('text') digest!: string;
  @Column('text', { nullable: true }) connection!: string | null;
  /** Encrypted, as it can hold a client's secret. */
  @Column('text') payload!: string;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) usedAt!: Date | null;
  /** For the grace time, the next refresh token, encrypted under a key that needs this one. */
  @Column('text', { nullable: true }) successor!: string | null;
}

interface OAuthRecord extends Omit<OAuthRow, 'payload'> {
  readonly payload: AdapterPayload;
}

export function keyOf(kind: string, id: string): { kind: string; digest: string } {
  return { kind, digest: digestOf(id) };
}

@Injectable()
export class OAuthRecords {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    jobs: Jobs,
  ) {
    jobs.sweep('oauth-forget', 10 * MINUTE, async () => {
      await database.manager.delete(OAuthRow, { expiresAt: LessThan(now()) });
    });
  }

  async find(kind: string, id: string, db = this.database.manager): Promise<OAuthRecord | undefined> {
    const row = await db.findOneBy(OAuthRow, keyOf(kind, id));
    if (!row || (row.expiresAt && row.expiresAt <= now())) return undefined;
    return Object.assign(row, { payload: this.keyring.decrypt('oauth', row.payload) as AdapterPayload });
  }

  async save(kind: string, id: string, payload: AdapterPayload, seconds?: number): Promise<void> {
    const expiresAt = seconds === undefined ? null : later(now(), seconds * SECOND);
    await this.database.manager.upsert(OAuthRow, this.row(kind, id, payload, expiresAt), ['kind', 'digest']);
  }

  /** Saves a record unless its id is taken, and says whether it did. */
  async add(
    db: EntityManager,
    kind: string,
    id: string,
    payload: AdapterPayload,
    expiresAt: Date | null,
  ): Promise<boolean> {
    const insert = db
      .createQueryBuilder()
      .insert()
      .into(OAuthRow)
      .values(this.row(kind, id, payload, expiresAt));
    const { raw } = (await insert.orIgnore().returning('kind').execute()) as { raw: unknown[] };
    return raw.length > 0;
  }

  /** Marks a record as used, and says whether this was its first use. Of parallel callers, one is told yes. */
  async use(
    db: EntityManager,
    kind: string,
    id: string,
    change: (payload: AdapterPayload) => AdapterPayload = (payload) => payload,
  ): Promise<boolean> {
    const record = await this.find(kind, id, db);
    if (!record) return false;
    const used = { usedAt: now(), payload: this.keyring.encrypt('oauth', change(record.payload)) };
    return (await db.update(OAuthRow, { ...keyOf(kind, id), usedAt: IsNull() }, used)).affected === 1;
  }

  async remove(kind: string, id: string): Promise<void> {
    await this.database.manager.delete(OAuthRow, keyOf(kind, id));
  }

  private row(kind: string, id: string, payload: AdapterPayload, expiresAt: Date | null): Partial<OAuthRow> {
    return {
      ...keyOf(kind, id),
      // A request can name a grant too, but must outlive it to carry the refusal back to the app.
      connection: kind === 'Interaction' ? null : (payload.grantId ?? null),
      payload: this.keyring.encrypt('oauth', { ...payload, jti: undefined }),
      expiresAt,
    };
  }
}
