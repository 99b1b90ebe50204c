import { Module } from '@nestjs/common';
import { AutomationStore } from './automation/automation-store';
import { AutomationLeftovers } from './automation/automation.leftovers';
import { ChannelDeletion } from './automation/channel-deletion';
import { GraphVault } from './automation/graph-vault';
import { Performer } from './run/performer';
import { RunHistory } from './run/run-history';
import { Runner } from './run/runner';
import { Timers } from './run/timers';

@Module({
  providers: [
    AutomationLeftovers,
    AutomationStore,
    ChannelDeletion,
    GraphVault,
    Performer,
    RunHistory,
    Runner,
    Timers,
  ],
})
export class AutomationsModule {}
