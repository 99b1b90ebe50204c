import type { Area } from '@stagedoor/gate';
import { activityOperations } from './activity/activity.operations';
import { ApprovalRow } from './approval/approval-desk';
import { approvalEvents } from './approval/approval.events';
import { approvalOperations } from './approval/approval.operations';
import { auditOperations } from './audit/audit.operations';
import { followChain } from './audit/chain.operation';
import { showHealth } from './health/health.operation';
import { OversightModule } from './oversight.module';
import { overviewOperations } from './overview/overview.operations';
import { showSeals, verifySeals } from './seal/seal.operations';
import { showAccessAt } from './time-travel/access-at.operation';
import { undos } from './undo/undo.events';
import { PreviewRow, undoOperations } from './undo/undo.operations';

export { OutsideCopy, sealingKeyOf } from './seal/outside-copy';
export { textOfKey } from './seal/seal';
export { sealLagOf } from './seal/seal-lag';
export { verifyExport } from './seal/sealed-export';
export { verifyDatabase, type Verification } from './seal/verify-database';

export const oversight: Area = {
  module: OversightModule,
  operations: [
    ...activityOperations,
    ...auditOperations,
    followChain,
    ...overviewOperations,
    showAccessAt,
    ...approvalOperations,
    ...undoOperations,
    showSeals,
    verifySeals,
    showHealth,
  ],
  events: [...approvalEvents, ...undos.events],
  projections: [],
  tables: [ApprovalRow, PreviewRow],
};
