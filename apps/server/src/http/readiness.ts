import type { Database } from '@stagedoor/journal';
import { Router } from 'express';

/** The queue is not asked: without it calls are still served, and work is only late. */
export function readiness(database: Database): Router {
  return Router().get('/readyz', async (_request, response) => {
    const ready = await database.query('SELECT 1').then(
      () => true,
      () => false,
    );
    response
      .status(ready ? 200 : 503)
      .type('text')
      .send(ready ? 'ok\n' : 'the database is away\n');
  });
}
