import { Injectable } from '@nestjs/common';
import { Budgets, digestOf, networkOf } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { DAY, HOUR, SECOND } from '@stagedoor/kernel';
import type { AdapterPayload } from 'oidc-provider';
import { In } from 'typeorm';
import { OAuthRecords, OAuthRow } from './records';

const KIND = 'Client';
export const DOCUMENT = 'ClientDocument';
const PROBATION = DAY;
/** Who registered an app, for as long as that counts against them. */
const REGISTRANT = 'Registrant';
const UNUSED = {
  name: 'registrations',
  limit: 100,
  span: HOUR,
  reason: 'Too many apps that nobody connected were registered from this address.',
};

/** Anyone may register an app, so until a person consents to it, it counts against its address and is not kept long. */
@Injectable()
export class Registrations {
  constructor(
    private readonly records: OAuthRecords,
    private readonly budgets: Budgets,
  ) {}

  admit(address: string): Promise<void> {
    return this.budgets.spend([UNUSED, networkOf(address)]);
  }

  async save(client: string, payload: AdapterPayload, address: string): Promise<void> {
    await this.records.save(KIND, client, payload, PROBATION / SECOND);
    await this.noteRegistrant(client, address);
  }

  /** The last good copy of a client ID metadata document is held to the same terms. */
  async saveDocument(client: string, document: AdapterPayload, address: string): Promise<void> {
    const known = await this.records.find(DOCUMENT, client);
    if (!known) {
      await this.admit(address);
      await this.noteRegistrant(client, address);
    }
    await this.records.save(
      DOCUMENT,
      client,
      document,
      known?.expiresAt === null ? undefined : PROBATION / SECOND,
    );
  }

  keep(work: Work, client: string): void {
    work.write(async (db) => {
      await db.update(
        OAuthRow,
        { digest: digestOf(client), kind: In([KIND, DOCUMENT]) },
        { expiresAt: null },
      );
      const registrant = await this.records.find(REGISTRANT, client, db);
      if (registrant && (await this.records.use(db, REGISTRANT, client)))
        await this.budgets.refund(work, [[UNUSED, String(registrant.payload.address)]], db);
    });
  }

  private noteRegistrant(client: string, address: string): Promise<void> {
    return this.records.save(REGISTRANT, client, { address: networkOf(address) }, HOUR / SECOND);
  }
}
