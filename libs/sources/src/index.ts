import type { Area } from '@stagedoor/gate';
import { importSources } from './import/import.operation';
import { signInOperations } from './sign-in/sign-in.operations';
import { SignInRow } from './sign-in/sign-ins';
import { EndpointRow } from './source/endpoint';
import { InspectionRow } from './source/inspection';
import { sources } from './source/source';
import { sourceOperations } from './source/source.operations';
import { sourceQueries } from './source/source.queries';
import { sourcesView } from './source/source.view';
import { toolOperations } from './source/tool.operations';
import { SourcesModule } from './sources.module';

export { readPrograms } from './import/programs';

export const channelSources: Area = {
  module: SourcesModule,
  operations: [...sourceQueries, ...sourceOperations, importSources, ...toolOperations, ...signInOperations],
  events: sources.events,
  projections: [sourcesView],
  tables: [EndpointRow, InspectionRow, SignInRow],
};
