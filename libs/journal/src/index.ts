export { secondsBehind, SETTLED, START, type Position } from './append/cursor';
export { GroupCommit } from './append/group-commit';
export { ActivityPartitions, createPartition } from './append/partitions';
export {
  connectDatabase,
  migrate,
  openDatabase,
  type Database,
  type DatabaseOptions,
} from './database/database';
export { lockFolder } from './database/folder-lock';
export { refuseDuplicate } from './database/duplicates';
export { olderThan } from './database/paging';
export { openEmbedded, type Embedded } from './embedded/embedded';
export { newId } from './id';
export { Jobs, type Enqueue, type Resident } from './jobs/jobs';
export { Reactions } from './jobs/reactions';
export { Committed, Journal } from './journal';
export { JournalModule } from './journal.module';
export { complainer, describeError } from './log';
export { projection, type Projection } from './projections/projection';
export { rebuild } from './projections/rebuild';
export { digestOfContent, EventCatalogue, type ContentRow, type JoinedRow } from './streams/event-catalogue';
export { stateAfter, type Past, type Recorded } from './streams/past';
export type { Work } from './work';
