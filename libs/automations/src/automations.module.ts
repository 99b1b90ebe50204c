import { Module } from '@nestjs/common';
import { AutomationStore } from './automation/automation-store';
import { GraphVault } from './automation/graph-vault';
import { ExtensionUndo } from './extension/extension-undo';
import { ExtensionUpkeep } from './extension/extension-upkeep';
import { Installer } from './extension/installer';
import { Packages } from './extension/packages';
import { NodeNeeds } from './graph/node-needs';
import { Performer } from './run/performer';
import { Programs } from './run/programs';
import { RunHistory } from './run/run-history';
import { Runner } from './run/runner';
import { Starter } from './run/starter';
import { Listeners } from './trigger/listeners';
import { Timers } from './trigger/timers';

@Module({
  providers: [
    AutomationStore,
    ExtensionUndo,
    ExtensionUpkeep,
    GraphVault,
    Installer,
    Listeners,
    NodeNeeds,
    Packages,
    Performer,
    Programs,
    RunHistory,
    Runner,
    Starter,
    Timers,
  ],
})
export class AutomationsModule {}
