import { channelIn } from '@stagedoor/accounts';
import { command, query, WidgetSupply, type CallContext } from '@stagedoor/gate';
import { ALL_RIGHTS, Id, listOf, Nothing, pageFrom, paging, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { Assembly } from './assembly';
import {
  CATALOGUE,
  catalogues,
  LicenceSet,
  PackageRemoved,
  PackageSaved,
  PackageTermsSet,
} from './catalogue';
import { Manifest, PackageId } from './manifest';
import { Packages } from './packages';

const FOR_ADMINS = { guard: 'admin', callers: ['person'] } as const;

async function requireAdded(id: string, { work, use }: CallContext): Promise<void> {
  if ((await use(Packages).all(work)).some((one) => one.id === id && one.shipped))
    throw new Refusal(
      'conflict',
      `The extension ${id} ships with Stagedoor. It can be withdrawn, but not replaced or removed.`,
    );
}

const listPackages = query({
  name: 'admin_extension_list',
  title: 'List the catalogue of extensions',
  summary:
    'List every extension in the catalogue, published or not, with the channels that hold its licence.',
  input: z.strictObject(paging),
  output: listOf(
    z.object({
      id: z.string(),
      title: z.string(),
      version: z.string(),
      summary: z.string(),
      rights: z.array(z.enum(ALL_RIGHTS)),
      shipped: z.boolean(),
      published: z.boolean(),
      needsLicence: z.boolean(),
      licensees: z.array(z.string()),
    }),
  ),
  ...FOR_ADMINS,
  handle: async (page, { work, use }) =>
    pageFrom(
      (await use(Packages).all(work)).map((one) => ({
        ...one.manifest,
        ...one,
        licensees: [...one.licensees],
      })),
      page,
    ),
});

const savePackage = command({
  name: 'admin_extension_save',
  title: 'Add an extension to the catalogue',
  summary:
    'Check a manifest and add it, unpublished, or replace the one with its id. What channels have installed stays as it is.',
  input: z.strictObject({ manifest: Manifest }),
  output: z.object({ id: z.string() }),
  ...FOR_ADMINS,
  async handle({ manifest }, context) {
    const { work, use } = context;
    const { id } = manifest;
    await requireAdded(id, context);
    new Assembly(manifest, {}).check(use(WidgetSupply));
    await work.change(catalogues, CATALOGUE, () => [
      PackageSaved({ id, manifest: use(Packages).seal(manifest) }),
    ]);
    return { id };
  },
});

const setTerms = command({
  name: 'admin_extension_set',
  title: 'Publish an extension',
  summary:
    'Publish or withdraw an extension, or say whether it needs a licence. What channels have installed stays.',
  input: z.strictObject({
    package: PackageId,
    published: z.boolean().optional(),
    needsLicence: z.boolean().optional(),
  }),
  output: Nothing,
  ...FOR_ADMINS,
  async handle({ package: id, ...terms }, { work, use }) {
    await use(Packages).find(work, id);
    await work.change(catalogues, CATALOGUE, () => [PackageTermsSet({ id, ...terms })]);
    return {};
  },
});

const setLicence = command({
  name: 'admin_licence_set',
  title: 'Give a channel a licence',
  summary: 'Give a channel the licence for an extension, or take it back. What it has installed stays.',
  input: z.strictObject({ package: PackageId, channel: Id, held: z.boolean() }),
  output: Nothing,
  ...FOR_ADMINS,
  async handle({ package: id, channel, held }, { work, use }) {
    await use(Packages).find(work, id);
    if (held) await channelIn(work, channel);
    await work.change(catalogues, CATALOGUE, () => [LicenceSet({ id, holder: channel, held })]);
    return {};
  },
});

const removePackage = command({
  name: 'admin_extension_remove',
  title: 'Take an extension out of the catalogue',
  summary: 'Remove an extension and its licences. What channels have installed stays.',
  input: z.strictObject({ package: PackageId }),
  output: Nothing,
  ...FOR_ADMINS,
  async handle({ package: id }, context) {
    await context.use(Packages).find(context.work, id);
    await requireAdded(id, context);
    await context.work.change(catalogues, CATALOGUE, () => [PackageRemoved({ id })]);
    return {};
  },
});

export const catalogueOperations = [listPackages, savePackage, setTerms, setLicence, removePackage];
