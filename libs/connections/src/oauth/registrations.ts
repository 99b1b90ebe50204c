import { Injectable } from '@nestjs/common';
import { digestOf } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { DAY, HOUR, now, rateLimited, SECOND, SlidingWindow } from '@stagedoor/kernel';
import { LRUCache } from 'lru-cache';
import type { AdapterPayload } from 'oidc-provider';
import { In } from 'typeorm';
import { OAuthRecords, OAuthRow } from './records';

const KIND = 'Client';
export const DOCUMENT = 'ClientDocument';
const PROBATION = DAY;
const PER_HOUR = 100;

/** Anyone may register an app, so until a person consents to it, it counts against its address and is not kept long. */
@Injectable()
export class Registrations {
  private readonly byAddress = new SlidingWindow(PER_HOUR, HOUR);
  /** Who registered each, for as long as that counts against them. */
  private readonly addresses = new LRUCache<string, string>({ max: 10_000, ttl: HOUR });

  constructor(private readonly records: OAuthRecords) {}

  admit(address: string): void {
    const wait = this.byAddress.wait(address, now());
    if (wait > 0)
      throw rateLimited('Too many apps that nobody connected were registered from this address.', wait);
    this.byAddress.use(address, now());
  }

  async save(client: string, payload: AdapterPayload, address: string): Promise<void> {
    await this.records.save(KIND, client, payload, PROBATION / SECOND);
    this.addresses.set(client, address);
  }

  /** The last good copy of a client ID metadata document is held to the same terms. */
  async saveDocument(client: string, document: AdapterPayload, address: string): Promise<void> {
    const known = await this.records.find(DOCUMENT, client);
    if (!known) {
      this.admit(address);
      this.addresses.set(client, address);
    }
    await this.records.save(
      DOCUMENT,
      client,
      document,
      known?.expiresAt === null ? undefined : PROBATION / SECOND,
    );
  }

  keep(work: Work, client: string): void {
    work.write((db) =>
      db.update(OAuthRow, { digest: digestOf(client), kind: In([KIND, DOCUMENT]) }, { expiresAt: null }),
    );
    work.afterCommit(() => {
      this.byAddress.refund(this.addresses.get(client) ?? '');
      this.addresses.delete(client);
    });
  }
}
