import type { RequestListener } from 'node:http';
import { Module, type INestApplication, type NestApplicationOptions } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { OAuthEndpoints } from '@stagedoor/connections';
import { GateModule, isListed, McpEndpoint, Metrics, Settings } from '@stagedoor/gate';
import { JournalModule, type Database, type Jobs } from '@stagedoor/journal';
import { OverlayPages } from '@stagedoor/studio';
import express, { type RequestHandler } from 'express';
import { DataSource } from 'typeorm';
import { catalogue, events, modules, projections } from './areas';
import { dashboard } from './http/dashboard';
import { metrics } from './http/metrics';
import { ProblemFilter } from './http/problem.filter';
import { readiness } from './http/readiness';
import { returns } from './http/returns';
import { oneNameForBrowsers, securityHeaders } from './http/security';
import 'reflect-metadata';

export const ROLES = ['all', 'api', 'worker'] as const;
export type Role = (typeof ROLES)[number];

interface Parts {
  readonly role: Role;
  readonly settings: Settings;
  readonly database: Database;
  readonly jobs: Jobs;
  readonly dashboardFolder: string | undefined;
}

@Module({})
class ServerModule {}

/** What every node answers, a worker too. */
function probesOf(app: INestApplication): RequestHandler[] {
  return [readiness(app.get(DataSource)), metrics(app.get(Metrics), app.get(Settings).metricsToken)];
}

export function handlerOf(app: INestApplication, role: Role): RequestListener {
  if (role === 'worker') return express().use(probesOf(app));
  const mcp = app.get(McpEndpoint);
  const rest = app.getHttpAdapter().getInstance() as RequestListener;
  return (request, response) => {
    if (!mcp.takes(request, response)) rest(request, response);
  };
}

/** Wires the areas together, and puts the routes in their order. It opens no port. */
export async function createApplication({
  settings,
  database,
  jobs,
  role,
  dashboardFolder,
}: Parts): Promise<INestApplication> {
  const imports = [
    JournalModule.forRoot({ database, jobs, events, projections }),
    GateModule.forRoot(settings, catalogue),
    ...modules,
  ];
  const options: Readonly<NestApplicationOptions> = {
    // Each face reads its own body, within its own limits and after it knows who is asking.
    bodyParser: false,
    abortOnError: false,
  };
  const http = new ExpressAdapter();
  http.set('trust proxy', (address: string) => isListed(address, undefined, settings.proxies));
  const app = await NestFactory.create({ module: ServerModule, imports }, http, options);
  app.use(securityHeaders(settings.publicUrl));

  if (role !== 'worker') app.use(probesOf(app));
  app.use(oneNameForBrowsers(settings));
  app.use(app.get(OAuthEndpoints).routes);
  app.use(app.get(OverlayPages).routes);
  app.use(returns());
  if (dashboardFolder !== undefined) app.use(dashboard(dashboardFolder));
  return app.useGlobalFilters(new ProblemFilter()).init();
}
