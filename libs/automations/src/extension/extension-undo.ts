import { Injectable } from '@nestjs/common';
import { Undoing } from '@stagedoor/connections';
import { checkAccess, demandOf, Refusal } from '@stagedoor/kernel';
import { RunHistory } from '../run/run-history';
import { ExtensionInstalled, extensions, ExtensionUninstalled, isPresent, type Extension } from './extension';
import { INSTALLING } from './extension.commands';
import { Installer } from './installer';

/** Its automations and widgets are undone by their own kinds, together with it. */
@Injectable()
export class ExtensionUndo {
  constructor(undoing: Undoing, installer: Installer, history: RunHistory) {
    undoing.register<Extension>({
      decider: extensions,
      noun: 'extension',
      bindsParts: true,
      exists: ({ status }) => status === 'installed',
      nameOf: ({ title }) => title,
      isAs: (present, target) => present.manifest === target.manifest && present.settings === target.settings,
      obstacle(work, _, present, target, authority) {
        if (!isPresent(present, work.now))
          return Promise.resolve(new Refusal('conflict', 'Its data has been erased.'));
        const needs = target ? installer.assemblyOf(target).needs : [];
        return Promise.resolve(
          checkAccess(authority, demandOf({ kind: 'command', guard: INSTALLING }, present.channel, needs)),
        );
      },
      async restore(work, id, target) {
        await work.change(extensions, id, () => [
          target ? ExtensionInstalled(target) : ExtensionUninstalled({}),
        ]);
        work.write((db) => history.stopAll(db, id, 'A change to the extension was undone.'));
      },
    });
  }
}
