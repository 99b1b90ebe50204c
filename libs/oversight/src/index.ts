import type { Area } from '@stagedoor/gate';
import { listActivity } from './activity/activity.operations';
import { OversightModule } from './oversight.module';

export const oversight: Area = {
  module: OversightModule,
  operations: [listActivity],
  events: [],
  projections: [],
  tables: [],
};
