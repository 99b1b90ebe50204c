import { Global, Module, type DynamicModule } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { DataSource } from 'typeorm';
import { Appender } from './append/appender';
import { Fences } from './append/fence';
import { ActivityPartitions } from './append/partitions';
import { Jobs } from './jobs/jobs';
import { Reactions } from './jobs/reactions';
import { Journal } from './journal';
import { Projections, type Projection } from './projections/projection';
import { EventCatalogue } from './streams/event-catalogue';
import { Snapshots } from './streams/snapshots';

interface JournalOptions {
  readonly database: DataSource;
  readonly jobs: Jobs;
  readonly events: EventCatalogue;
  readonly projections: readonly Projection[];
}

@Global()
@Module({})
export class JournalModule {
  static forRoot({ database, jobs, events, projections }: JournalOptions): DynamicModule {
    return {
      module: JournalModule,
      imports: [CqrsModule.forRoot()],
      providers: [
        { provide: DataSource, useValue: database },
        { provide: Jobs, useValue: jobs },
        { provide: EventCatalogue, useValue: events },
        { provide: Projections, useValue: new Projections(projections) },
        ActivityPartitions,
        Appender,
        Fences,
        Journal,
        Reactions,
        Snapshots,
      ],
      exports: [DataSource, EventCatalogue, Jobs, Journal, Reactions, ActivityPartitions],
    };
  }
}
