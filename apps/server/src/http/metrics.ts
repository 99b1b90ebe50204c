import { sameSecret, type Metrics } from '@stagedoor/gate';
import { Router } from 'express';
import { collectDefaultMetrics } from 'prom-client';

/** To anyone without the token, and to everyone if none is set, the address does not exist. */
export function metrics({ registry }: Metrics, token: string | undefined): Router {
  if (token === undefined) return Router();
  collectDefaultMetrics({ register: registry });
  return Router().get('/metrics', async ({ headers }, response, next) => {
    if (!sameSecret(headers.authorization ?? '', `Bearer ${token}`)) next();
    else
      response
        .set({ 'Content-Type': registry.contentType, 'Cache-Control': 'no-store' })
        .end(await registry.metrics());
  });
}
