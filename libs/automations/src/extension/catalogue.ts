import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const id = z.string();

export const PackageSaved = event(
  'PackageSaved',
  'An admin added an extension to the catalogue, or replaced its manifest.',
  { id, manifest: z.string() },
);
export const PackageTermsSet = event(
  'PackageTermsSet',
  'An admin published or withdrew an extension, or said whether it needs a licence.',
  { id, published: z.boolean().optional(), needsLicence: z.boolean().optional() },
);
export const LicenceSet = event(
  'LicenceSet',
  'An admin gave a channel the licence for an extension, or took it back.',
  { id, holder: z.string(), held: z.boolean() },
);
export const PackageRemoved = event('PackageRemoved', 'An admin took an extension out of the catalogue.', {
  id,
});

const events = [PackageSaved, PackageTermsSet, LicenceSet, PackageRemoved];

/** What the admin has said of one extension. */
interface Entry {
  /** Encrypted, as a webhook's address is a credential. Those that ship with Stagedoor have none here. */
  readonly manifest?: string;
  readonly published?: boolean;
  readonly needsLicence?: boolean;
  readonly licensees?: readonly string[];
}

/** The id of its one stream. */
export const CATALOGUE = 'instance';

export const catalogues: Decider<ReadonlyMap<string, Entry>, EventOf<typeof events>> = {
  name: 'extension-catalogue',
  events,
  evolve(before, { type, data }) {
    const entries = new Map(before);
    const entry = entries.get(data.id) ?? {};
    switch (type) {
      case 'PackageSaved':
        return entries.set(data.id, { ...entry, manifest: data.manifest });
      case 'PackageTermsSet':
        return entries.set(data.id, {
          ...entry,
          published: data.published ?? entry.published,
          needsLicence: data.needsLicence ?? entry.needsLicence,
        });
      case 'LicenceSet': {
        const others = (entry.licensees ?? []).filter((channel) => channel !== data.holder);
        return entries.set(data.id, { ...entry, licensees: data.held ? [...others, data.holder] : others });
      }
      case 'PackageRemoved':
        entries.delete(data.id);
        return entries;
    }
  },
};
