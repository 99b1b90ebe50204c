import { Injectable } from '@nestjs/common';
import { Keyring, Outbound, Settings } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { notFound } from '@stagedoor/kernel';
import { Column, DataSource, Entity, PrimaryColumn } from 'typeorm';
import { instance, INSTANCE, removeProvider, saveProvider, type SignInProvider } from '../setup/instance';
import { PlatformClient } from './platform-client';

@Entity('provider_secrets')
export class ProviderSecretRow {
  @PrimaryColumn('text') provider!: string;
  /** Encrypted. */
  @Column('text') secret!: string;
}

/** The sign-in providers that the admin has configured. */
@Injectable()
export class SignInProviders {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly outbound: Outbound,
    private readonly settings: Settings,
  ) {}

  async open(work: Work, id: string): Promise<{ provider: SignInProvider; client: PlatformClient }> {
    const provider = (await work.load(instance, INSTANCE))?.providers.find((one) => one.id === id);
    const row = await this.database.manager.findOneBy(ProviderSecretRow, { provider: id });
    if (!provider || !row) throw notFound('sign-in provider');
    return {
      provider,
      client: this.clientOf(provider, this.keyring.decrypt('provider', row.secret) as string),
    };
  }

  async save(work: Work, entered: SignInProvider, secret: string): Promise<void> {
    // The provider's own spelling of its issuer, so that linked accounts do not hang on how it was typed.
    const { issuer } = (await this.clientOf(entered, secret).configure()).serverMetadata();
    await work.change(instance, INSTANCE, saveProvider({ ...entered, issuer }));
    const row = { provider: entered.id, secret: this.keyring.encrypt('provider', secret) };
    work.write((db) => db.upsert(ProviderSecretRow, row, ['provider']));
  }

  async remove(work: Work, provider: string): Promise<void> {
    await work.change(instance, INSTANCE, removeProvider(provider));
    work.write((db) => db.delete(ProviderSecretRow, { provider }));
  }

  private clientOf(provider: SignInProvider, secret: string): PlatformClient {
    return new PlatformClient(provider, secret, this.outbound, this.settings.publicUrl);
  }
}
