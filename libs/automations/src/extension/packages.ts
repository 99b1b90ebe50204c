import { Injectable } from '@nestjs/common';
import { Keyring } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { notFound, Refusal } from '@stagedoor/kernel';
import { CATALOGUE, catalogues } from './catalogue';
import { Manifest } from './manifest';
import { counter } from './shipped/counter';
import { giveaway } from './shipped/giveaway';
import { quotes } from './shipped/quotes';

const SHIPPED = [quotes, counter, giveaway].map((manifest) => Manifest.parse(manifest));

/** An extension as the catalogue has it. */
interface Package {
  readonly id: string;
  readonly manifest: Manifest;
  readonly shipped: boolean;
  readonly published: boolean;
  readonly needsLicence: boolean;
  readonly licensees: readonly string[];
}

export function missingLicence(
  { manifest, needsLicence, licensees }: Package,
  channel: string,
): Refusal | undefined {
  return needsLicence && !licensees.includes(channel)
    ? new Refusal(
        'licence_required',
        `“${manifest.title}” needs a licence, which the channel does not hold. Only the server’s admin can give one.`,
      )
    : undefined;
}

@Injectable()
export class Packages {
  constructor(private readonly keyring: Keyring) {}

  /** What an admin adds is unpublished at first. */
  async all(work: Work): Promise<Package[]> {
    const entries = (await work.load(catalogues, CATALOGUE)) ?? new Map<string, never>();
    const added = [...entries.values()].flatMap(({ manifest }) =>
      manifest === undefined ? [] : [this.open(manifest) as Manifest],
    );
    const shipped = SHIPPED.filter(({ id }) => !added.some((manifest) => manifest.id === id));
    return [...shipped, ...added].map((manifest) => {
      const { id } = manifest;
      const {
        published = shipped.includes(manifest),
        needsLicence = false,
        licensees = [],
      } = entries.get(id) ?? {};
      return { id, manifest, shipped: shipped.includes(manifest), published, needsLicence, licensees };
    });
  }

  async find(work: Work, id: string): Promise<Package> {
    const found = (await this.all(work)).find((one) => one.id === id);
    if (!found) throw notFound('extension in the catalogue');
    return found;
  }

  /** One that is not published reads as not found. */
  async obtain(work: Work, channel: string, id: string): Promise<Manifest> {
    const found = await this.find(work, id);
    if (!found.published) throw notFound('extension in the catalogue');
    const obstacle = missingLicence(found, channel);
    if (obstacle) throw obstacle;
    return found.manifest;
  }

  seal(value: object): string {
    return this.keyring.encrypt('extension', value);
  }

  open(sealed: string): unknown {
    return this.keyring.decrypt('extension', sealed);
  }
}
