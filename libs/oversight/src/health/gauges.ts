import { Injectable } from '@nestjs/common';
import { Metrics } from '@stagedoor/gate';
import { Jobs, secondsBehind, type Position } from '@stagedoor/journal';
import { DataSource } from 'typeorm';
import { sealLagOf } from '../seal/seal-lag';

/** How far the workers are behind. Every node reads the same figures, so they show also when no worker runs. */
@Injectable()
export class Gauges {
  constructor(metrics: Metrics, jobs: Jobs, database: DataSource) {
    metrics.gauge('stagedoor_queue_depth', 'Jobs that are due and not yet taken.', 'lane', () =>
      jobs.depths(),
    );

    metrics.gauge('stagedoor_seal_lag_seconds', 'The age of the oldest unsealed row.', 'table', () =>
      sealLagOf(database.manager),
    );

    metrics.gauge(
      'stagedoor_projection_lag_seconds',
      'The age of the oldest row that a projection has yet to see. Those not listed commit with their events.',
      'projection',
      async () => {
        const [place] = await database.query<Position[]>('SELECT tx, seq FROM oversight_progress');
        return { tallies: await secondsBehind(database, 'activity', place) };
      },
    );
  }
}
