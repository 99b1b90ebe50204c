import { Injectable } from '@nestjs/common';
import { change, remove } from '@stagedoor/connections';
import { WidgetSupply, type CallContext } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { automations } from '../automation/automation';
import { AutomationStore } from '../automation/automation-store';
import { GraphVault } from '../automation/graph-vault';
import { actAlike } from '../graph/graph';
import { RunHistory } from '../run/run-history';
import { Assembly } from './assembly';
import {
  ExtensionConfigured,
  ExtensionInstalled,
  extensions,
  ExtensionUninstalled,
  NO_PARTS,
  type Extension,
  type Parts,
} from './extension';
import type { Manifest, SettingValues } from './manifest';
import { Packages } from './packages';

/** Builds an extension's parts as ordinary automations and widgets, so whoever does that sponsors them like any other. */
@Injectable()
export class Installer {
  constructor(
    private readonly packages: Packages,
    private readonly store: AutomationStore,
    private readonly vault: GraphVault,
    private readonly widgets: WidgetSupply,
    private readonly history: RunHistory,
  ) {}

  assemblyOf({ manifest, settings }: Extension, changes: SettingValues = {}): Assembly {
    return new Assembly(this.packages.open(manifest) as Manifest, {
      ...(this.packages.open(settings) as SettingValues),
      ...changes,
    });
  }

  async install(
    context: CallContext,
    channel: string,
    id: string,
    assembly: Assembly,
    before = NO_PARTS,
  ): Promise<void> {
    const { manifest, settings } = assembly;
    const parts = await this.build(context, channel, id, assembly, before);
    const sealed = { manifest: this.packages.seal(manifest), settings: this.packages.seal(settings) };
    await context.work.change(extensions, id, () => [
      ExtensionInstalled({ package: manifest.id, title: manifest.title, ...sealed, parts }),
    ]);
  }

  async configure(
    context: CallContext,
    id: string,
    extension: Extension,
    changes: SettingValues,
  ): Promise<void> {
    const assembly = this.assemblyOf(extension, changes);
    const parts = await this.build(context, extension.channel, id, assembly, extension.parts);
    await context.work.change(extensions, id, () => [
      ExtensionConfigured({ settings: this.packages.seal(assembly.settings), parts }),
    ]);
  }

  async uninstall(work: Work, id: string, { parts }: Extension): Promise<void> {
    await this.removeParts(work, parts, NO_PARTS);
    await work.change(extensions, id, () => [ExtensionUninstalled({})]);
    work.write((db) => this.history.stopAll(db, id, 'The extension was uninstalled.'));
  }

  private async build(
    context: CallContext,
    channel: string,
    extension: string,
    assembly: Assembly,
    before: Parts,
  ): Promise<Parts> {
    const { work, demand } = context;
    demand(assembly.needs);
    assembly.check(this.widgets);

    const [known, built] = [
      new Map(Object.entries({ ...before.widgets, ...before.automations })),
      structuredClone(NO_PARTS),
    ];
    for (const { name, title, settings } of assembly.widgets(this.widgets))
      built.widgets[name] = await this.widgets.put(work, channel, known.get(name), title, settings);
    for (const [name, { title, graph }] of assembly.automations(built.widgets)) {
      const content = this.vault.seal({ ...graph, extension });
      const id = known.get(name) ?? (await this.store.add(context, channel, title, content));
      const saved = this.vault.open(await this.store.in(work, channel, id));
      if (!actAlike(saved, graph)) await this.store.apply(work, id, change(automations, { content }));
      built.automations[name] = id;
    }
    await this.removeParts(work, before, built);
    return built;
  }

  private async removeParts(work: Work, parts: Parts, apartFrom: Parts): Promise<void> {
    const going = (kind: keyof Parts): string[] =>
      Object.values(parts[kind]).filter((id) => !Object.values(apartFrom[kind]).includes(id));
    for (const automation of going('automations'))
      await this.store.apply(work, automation, remove(automations));
    for (const widget of going('widgets')) await this.widgets.remove(work, widget);
  }
}
