import { standing } from '@stagedoor/connections';
import { command, effect, type CallContext } from '@stagedoor/gate';
import { Journal, newId, type Work } from '@stagedoor/journal';
import { ChannelRef, Id, notFound, Nothing, pages, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { GraphVault } from '../automation/graph-vault';
import { fixedNeedsOf } from '../graph/node-needs';
import { Key } from '../nodes/settings';
import { Started } from '../run/run.operations';
import { Starter } from '../run/starter';
import { Assembly, START } from './assembly';
import { extensionIn, RESTORABLE_DAYS, type Extension } from './extension';
import { Installer } from './installer';
import { PackageId, SettingValues, stillTaken } from './manifest';
import { Packages } from './packages';

export const INSTALLING = { permission: 'extensions:install', feature: 'feature:extensions' } as const;
export const which = {
  channel: ChannelRef,
  extension: Id.describe('The id of an installation, as extension_list gives it.'),
};

const ITS_RIGHTS = 'The rights that the extension declares, and their features.';

const install = command({
  name: 'extension_install',
  title: 'Install an extension',
  summary:
    'Install an extension from extension_catalogue. Its commands and automations run on your connection, and stop when that ends.',
  input: z.strictObject({
    channel: ChannelRef,
    package: PackageId.describe('Its id in the catalogue.'),
    settings: SettingValues.default({}),
  }),
  output: z.object({ id: z.string() }),
  guard: INSTALLING,
  guardNote: ITS_RIGHTS,
  callers: ['person', 'app'],
  undo: 'restored',
  async handle({ channel, package: name, settings }, context) {
    const { work, use } = context;
    const id = newId();
    await use(Installer).install(
      context,
      channel,
      id,
      new Assembly(await use(Packages).obtain(work, channel, name), settings),
    );
    return { id };
  },
});

const configure = command({
  name: 'extension_configure',
  title: 'Configure an extension',
  summary:
    'Change some of an extension’s settings; what you leave out stays. The commands and automations that this changes run on your connection from then on.',
  input: z.strictObject({ ...which, settings: SettingValues }),
  output: Nothing,
  guard: INSTALLING,
  guardNote: ITS_RIGHTS,
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, extension, settings }, context) {
    await context
      .use(Installer)
      .configure(context, extension, await extensionIn(context.work, channel, extension), settings);
    return {};
  },
});

const uninstall = command({
  name: 'extension_uninstall',
  title: 'Uninstall an extension',
  summary: `Remove an extension with its commands, automations and widgets. Its data and settings can be restored for ${RESTORABLE_DAYS} days.`,
  input: z.strictObject(which),
  output: Nothing,
  guard: INSTALLING,
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  async handle({ channel, extension }, { work, use }) {
    await use(Installer).uninstall(work, extension, await extensionIn(work, channel, extension));
    return {};
  },
});

/** Builds it from the catalogue's present manifest. A setting that this no longer takes goes back to its default. */
async function renew(
  { channel, extension: id }: { channel: string; extension: string },
  status: Extension['status'],
  context: CallContext,
): Promise<z.input<typeof Nothing>> {
  const { work, use } = context;
  const extension = await extensionIn(work, channel, id, status);
  const manifest = await use(Packages).obtain(work, channel, extension.package);
  const assembly = new Assembly(
    manifest,
    stillTaken(use(Installer).assemblyOf(extension).settings, manifest),
  );
  await use(Installer).install(context, channel, id, assembly, extension.parts);
  return {};
}

const upgrade = command({
  name: 'extension_upgrade',
  title: 'Upgrade an extension',
  summary:
    'Bring an extension to the version in the catalogue. Its data and settings stay, and so do its widgets’ places and what is switched off.',
  input: z.strictObject(which),
  output: Nothing,
  guard: INSTALLING,
  guardNote: ITS_RIGHTS,
  callers: ['person', 'app'],
  destructive: true,
  undo: 'restored',
  handle: (input, context) => renew(input, 'installed', context),
});

const restore = command({
  name: 'extension_restore',
  title: 'Restore an extension',
  summary: 'Install an uninstalled extension again, as the catalogue has it now, with its data and settings.',
  input: z.strictObject(which),
  output: Nothing,
  guard: INSTALLING,
  guardNote: ITS_RIGHTS,
  callers: ['person', 'app'],
  undo: 'restored',
  handle: (input, context) => renew(input, 'uninstalled', context),
});

/** A setting can say where a webhook goes, and a function has no sponsor with whom that would stop. */
async function requireVouchedSettings(work: Work, { channel, setBy }: Extension): Promise<void> {
  for (const connection of setBy) {
    if (await standing(work, connection)) continue;
    throw new Refusal(
      'conflict',
      'Its settings were written by an app whose connection has ended. Look them over, and save them.',
      { page: pages.channel(channel, 'extensions') },
    );
  }
}

const runFunction = effect({
  name: 'extension_run',
  title: 'Run an extension’s function',
  summary:
    'Start one of an extension’s server functions, on your own role. It returns at once; extension_runs shows how it went.',
  input: z.strictObject({ ...which, function: Key }),
  output: Started,
  guard: { permission: 'extensions:run', feature: 'feature:extensions' },
  guardNote: 'Each node’s own right.',
  callers: ['person', 'automation'],
  undo: 'never',
  async handle({ channel, extension: id, function: name }, context) {
    const { use, demand } = context;
    const extension = await use(Journal).transact((work) => extensionIn(work, channel, id));
    const graph = use(Installer).assemblyOf(extension).functionCalled(name, extension.parts.widgets);
    if (!graph) throw notFound('function in this extension');
    const needs = fixedNeedsOf(graph.nodes);
    demand(needs);
    if (needs.some(({ right }) => right === 'automations:edit'))
      await use(Journal).transact((work) => requireVouchedSettings(work, extension));
    const program = use(GraphVault).seal({ ...graph, extension: id });
    return { id: await use(Starter).start({ automation: id, channel, triggers: [START], program }, context) };
  },
});

export const extensionCommands = [install, configure, uninstall, upgrade, restore, runFunction];
