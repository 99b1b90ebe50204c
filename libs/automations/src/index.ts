import { sponsoredView } from '@stagedoor/connections';
import type { Area } from '@stagedoor/gate';
import { automations } from './automation/automation';
import {
  createAutomation,
  deleteAutomation,
  enableAutomation,
  keepAutomation,
  updateAutomation,
} from './automation/automation.commands';
import { getAutomation, listAutomations } from './automation/automation.queries';
import { AutomationsModule } from './automations.module';
import { dryRun } from './dry-run/dry-run.operation';
import { catalogues } from './extension/catalogue';
import { catalogueOperations } from './extension/catalogue.operations';
import { extensions } from './extension/extension';
import { extensionCommands } from './extension/extension.commands';
import { extensionQueries } from './extension/extension.queries';
import { extensionsView } from './extension/extension.view';
import { CounterRow, ItemRow } from './memory/memory.tables';
import { sendWebhook } from './nodes/actions/webhook';
import { listNodeTypes } from './nodes/node-types.operation';
import { runAutomation, startAutomation } from './run/run.operations';
import { listRuns } from './run/run.queries';
import { RunRow, StepRow } from './run/run.tables';
import { takeStep } from './run/step.operation';
import { ListenerRow, TimerRow } from './trigger/trigger.tables';

export const channelAutomations: Area = {
  module: AutomationsModule,
  operations: [
    listNodeTypes,
    dryRun,
    listAutomations,
    getAutomation,
    createAutomation,
    updateAutomation,
    enableAutomation,
    deleteAutomation,
    keepAutomation,
    runAutomation,
    listRuns,
    takeStep,
    startAutomation,
    sendWebhook,
    ...extensionQueries,
    ...extensionCommands,
    ...catalogueOperations,
  ],
  events: [...automations.events, ...extensions.events, ...catalogues.events],
  projections: [sponsoredView(automations), extensionsView],
  tables: [CounterRow, ItemRow, ListenerRow, RunRow, StepRow, TimerRow],
};
