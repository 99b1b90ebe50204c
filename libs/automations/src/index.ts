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
import { NODE_TYPES } from './nodes/node-types';
import { listRuns, runAutomation } from './run/run.operations';
import { EventTriggerRow, RunRow, StepRow, TimerRow } from './run/run.tables';
import { takeStep } from './run/step.operation';

export const channelAutomations: Area = {
  module: AutomationsModule,
  operations: [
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
    ...NODE_TYPES.flatMap(({ action }) => (typeof action?.operation === 'object' ? [action.operation] : [])),
  ],
  events: automations.events,
  projections: [sponsoredView(automations)],
  tables: [EventTriggerRow, RunRow, StepRow, TimerRow],
};
