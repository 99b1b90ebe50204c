import { Module } from '@nestjs/common';
import { AutomationStore } from './automation/automation-store';
import { GraphVault } from './automation/graph-vault';
import { EventTriggers } from './run/event-triggers';
import { Performer } from './run/performer';
import { RunHistory } from './run/run-history';
import { Runner } from './run/runner';
import { Timers } from './run/timers';

@Module({
  providers: [AutomationStore, EventTriggers, GraphVault, Performer, RunHistory, Runner, Timers],
})
export class AutomationsModule {}
