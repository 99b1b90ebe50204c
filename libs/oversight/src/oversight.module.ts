import { Global, Module } from '@nestjs/common';
import { Approvals } from '@stagedoor/gate';
import { LostEffects } from './activity/lost-effects';
import { Retention } from './activity/retention';
import { ApprovalDesk } from './approval/approval-desk';
import { ExportController } from './audit/export.controller';
import { Gauges } from './health/gauges';
import { Tallies } from './overview/tallies';
import { SealedExport } from './seal/sealed-export';
import { Sealer } from './seal/sealer';
import { Planner } from './undo/planner';

@Global()
@Module({
  controllers: [ExportController],
  providers: [
    Gauges,
    LostEffects,
    Planner,
    Retention,
    SealedExport,
    Sealer,
    Tallies,
    { provide: Approvals, useClass: ApprovalDesk },
  ],
  exports: [Approvals],
})
export class OversightModule {}
