import { Injectable } from '@nestjs/common';
import { Keyring, Settings } from '@stagedoor/gate';
import { Journal } from '@stagedoor/journal';
import { pages, Refusal } from '@stagedoor/kernel';
import { INSTANCE, instance } from './instance';

/** The link's token comes from the root secret, so every node prints the same one and none is stored. */
@Injectable()
export class SetupLink {
  constructor(
    private readonly journal: Journal,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  /** The link, while no account exists. */
  async url(): Promise<string | undefined> {
    if (await this.journal.read(instance, INSTANCE)) return undefined;
    return this.settings.publicUrl + pages.setup(this.keyring.sign('setup', INSTANCE));
  }

  check(token: string): void {
    if (!this.keyring.verify('setup', INSTANCE, token)) {
      throw new Refusal(
        'not_found',
        'This is not the set-up link. Open the one that Stagedoor printed at its start.',
      );
    }
  }
}
