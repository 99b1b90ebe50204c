import { jsonSchemaOf, query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import {
  ALL_FEATURES,
  ALL_RIGHTS,
  ChannelRef,
  obstacleTo,
  demandOf,
  listOf,
  notFound,
  pageFrom,
  paging,
  RIGHTS,
  Time,
  toPage,
  untrusted,
  UNTRUSTED_NOTE,
} from '@stagedoor/kernel';
import { LessThan, Not } from 'typeorm';
import { z } from 'zod';
import { CounterRow, ItemRow } from '../memory/memory.tables';
import { Key } from '../nodes/settings';
import { pageOfRuns, Run } from '../run/run.queries';
import { Assembly } from './assembly';
import { extensionIn, extensions, isPresent } from './extension';
import { INSTALLING, which } from './extension.commands';
import { ExtensionRow } from './extension.view';
import { Installer } from './installer';
import { settingsSchemaOf, SettingValues } from './manifest';
import { missingLicence, Packages } from './packages';

const READING = {
  guard: { permission: 'extensions:read', feature: 'feature:extensions' },
  callers: ['person', 'app'],
} as const;

const Labelled = z.object({ name: z.string(), title: z.string(), description: z.string().optional() });

const About = z.object({
  title: z.string(),
  version: z.string(),
  summary: z.string(),
  rights: z.array(z.object({ right: z.enum(ALL_RIGHTS), words: z.string() })),
  features: z.array(z.enum(ALL_FEATURES)),
  settingsSchema: z.record(z.string(), z.unknown()).describe('A JSON Schema.'),
  functions: z.array(Labelled).describe('Only a person can run them.'),
});

/** A default can be a webhook's address, so it is only for those who may see one. */
function about({ manifest, features }: Assembly, seesSettings: boolean): z.input<typeof About> {
  const schema = settingsSchemaOf(seesSettings ? manifest : { ...manifest, settings: [] });
  return {
    ...manifest,
    features,
    rights: manifest.rights.map((right) => ({ right, words: RIGHTS[right] })),
    settingsSchema: jsonSchemaOf(schema, 'input'),
  };
}

const hasSecrets = ({ manifest }: Assembly): boolean => manifest.rights.includes('automations:edit');

const listCatalogue = query({
  name: 'extension_catalogue',
  title: 'List the extensions on offer',
  summary:
    'List the published extensions, each with its rights, its settings and whether you could install it here.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    About.extend({
      id: z.string(),
      installed: z.boolean(),
      obstacle: z.string().nullable().describe('Why you could not install it, if so.'),
    }),
  ),
  ...READING,
  async handle({ channel, ...page }, { work, use, db, authorities, holds }) {
    const installed = await db.findBy(ExtensionRow, { channel, status: 'installed' });
    const { items, next } = pageFrom(
      (await use(Packages).all(work)).filter(({ published }) => published),
      page,
    );
    return {
      next,
      items: items.map((offered) => {
        const assembly = new Assembly(offered.manifest, {});
        const demand = demandOf({ kind: 'command', guard: INSTALLING }, channel, assembly.needs);
        const obstacle = missingLicence(offered, channel) ?? obstacleTo(authorities, demand);
        return {
          ...about(assembly, !hasSecrets(assembly) || holds('automations:edit')),
          id: offered.id,
          installed: installed.some((row) => row.package === offered.id),
          obstacle: obstacle?.message ?? null,
        };
      }),
    };
  },
});

const listExtensions = query({
  name: 'extension_list',
  title: 'List installed extensions',
  summary:
    'List a channel’s extensions with their settings, parts and data, newest first, and the uninstalled ones that can still be restored.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(
    About.extend({
      id: z.string(),
      package: z.string(),
      upgrade: z.string().nullable().describe('The version in the catalogue, if that is another.'),
      restorableUntil: Time.nullable().describe('Given if it is uninstalled.'),
      settings: SettingValues,
      automations: z.array(z.string()).describe('The ids of its automations, its commands among them.'),
      widgets: z.array(z.string()),
      data: z.array(
        Labelled.extend({
          type: z.enum(['counter', 'list']),
          value: z.number().describe('Of a list, its length.'),
        }),
      ),
    }),
  ),
  ...READING,
  guardNote: '`automations:edit` to see the settings of one that has that right.',
  async handle({ channel, ...page }, { work, use, db, holds }) {
    const { items: rows, next } = toPage(
      await db.find(ExtensionRow, olderThan(page, { channel, status: Not('erased' as const) })),
      page.limit,
    );
    const offered = (await use(Packages).all(work)).filter(({ published }) => published);
    const items = [];
    for (const { id: scope } of rows) {
      const extension = await work.load(extensions, scope);
      if (!extension || !isPresent(extension, work.now)) continue;
      const assembly = use(Installer).assemblyOf(extension);
      const seesSettings = !hasSecrets(assembly) || holds('automations:edit');
      const data = assembly.manifest.data.map(async (kept) => {
        const where = { scope, name: kept.name };
        return {
          ...kept,
          value:
            kept.type === 'list'
              ? await db.countBy(ItemRow, where)
              : Number((await db.findOneBy(CounterRow, where))?.value ?? 0),
        };
      });
      items.push({
        ...about(assembly, seesSettings),
        id: scope,
        package: extension.package,
        upgrade:
          offered.find(
            ({ id, manifest }) => id === extension.package && manifest.version !== assembly.manifest.version,
          )?.manifest.version ?? null,
        restorableUntil: extension.restorableUntil?.toISOString() ?? null,
        settings: seesSettings ? assembly.settings : {},
        automations: Object.values(extension.parts.automations),
        widgets: Object.values(extension.parts.widgets),
        data: await Promise.all(data),
      });
    }
    return { items, next };
  },
});

const readList = query({
  name: 'extension_read_list',
  title: 'Read an extension’s list',
  summary: `Read the lines of a list that an extension keeps, newest first. ${UNTRUSTED_NOTE}`,
  input: z.strictObject({
    ...which,
    list: Key,
    limit: paging.limit,
    after: paging.after.refine((after = '1') => /^\d{1,9}$/.test(after), 'must be the `next` of a page'),
  }),
  output: listOf(z.object({ number: z.int(), untrusted: untrusted({ text: z.string() }) })),
  ...READING,
  guardNote: '`chat:read` or `events:read` for lines that came from there.',
  async handle({ channel, extension: scope, list: name, limit, after }, { work, use, db, demand }) {
    const { manifest } = use(Installer).assemblyOf(await extensionIn(work, channel, scope));
    if (!manifest.data.some((kept) => kept.name === name && kept.type === 'list'))
      throw notFound('list in this extension');
    const where = { scope, name, ...(after !== undefined && { number: LessThan(Number(after)) }) };
    const rows = await db.find(ItemRow, { where, order: { number: 'DESC' }, take: limit + 1 });
    demand(rows.flatMap(({ reads }) => reads.map((right) => ({ right, neededBy: 'This list' }))));
    return toPage(
      rows.map(({ number, text }) => ({ id: String(number), number, untrusted: { text } })),
      limit,
    );
  },
});

const listRuns = query({
  name: 'extension_runs',
  title: 'List the runs of an extension’s functions',
  summary: 'List the latest runs of an extension’s server functions, newest first.',
  input: z.strictObject({ ...which, ...paging }),
  output: listOf(Run),
  ...READING,
  callers: ['person'],
  async handle({ channel, extension, ...page }, context) {
    await extensionIn(context.work, channel, extension);
    return pageOfRuns(extension, page, context);
  },
});

export const extensionQueries = [listCatalogue, listExtensions, readList, listRuns];
