import type { INestApplication } from '@nestjs/common';
import { SetupLink } from '@stagedoor/accounts';
import { ListenStreams, type Settings } from '@stagedoor/gate';
import { Jobs } from '@stagedoor/journal';
import { readPrograms } from '@stagedoor/sources';
import { createApplication, handlerOf, type Role } from './application';
import { serveBackups } from './backup/backup-socket';
import { listen } from './http/listener';
import { withRequestLog } from './http/request-log';
import { logAsJson } from './log';
import { proxiesOf, publicUrlOf, type Environment } from './settings/environment';
import { readPinnedClients } from './settings/pinned-clients';
import { Shutdown } from './shutdown';
import { failsTo } from './start-error';
import { dataFolderOf } from './storage/data-folder';
import { openStorage, type Storage } from './storage/storage';

export interface ServerOptions {
  readonly role: Role;
  readonly version: string;
  readonly dashboardFolder?: string;
}

export interface RunningServer {
  readonly app: INestApplication;
  readonly port: number;
  readonly publicUrl: string;
  readonly dataFolder: string | undefined;
  /** The one-time link, while no account exists. */
  readonly setupLink: string | undefined;
  readonly failure: Storage['failure'];
  stop(): Promise<void>;
}

export async function startServer(environment: Environment, options: ServerOptions): Promise<RunningServer> {
  const shutdown = new Shutdown();
  try {
    return await start(environment, options, shutdown);
  } catch (error) {
    // What did not open may not close either, which must not hide the cause.
    await shutdown.run().catch(() => undefined);
    throw error;
  }
}

async function start(
  environment: Environment,
  { role, version, dashboardFolder }: ServerOptions,
  shutdown: Shutdown,
): Promise<RunningServer> {
  logAsJson(environment.STAGEDOOR_LOG_LEVEL);
  const pinnedClients = await readPinnedClients(environment.STAGEDOOR_PINNED_CLIENTS);
  const programs = await readPrograms(environment.STAGEDOOR_STDIO_SERVERS).catch(
    failsTo('use STAGEDOOR_STDIO_SERVERS'),
  );
  const listener = await listen(environment.HOST, environment.PORT);
  shutdown.defer(() => listener.close());

  const { database, connection, secret, installation, folder, failure } = await openStorage(
    environment,
    shutdown,
  );
  if (folder !== undefined) shutdown.defer(await serveBackups(folder, database, secret));

  const { REDIS_URL: redisUrl } = environment;
  const jobs = new Jobs(redisUrl === undefined ? { postgres: connection } : { redisUrl, installation });
  shutdown.defer(() => jobs.close());
  await jobs
    .ready()
    .catch(failsTo(redisUrl === undefined ? 'set up the job queue' : 'use Redis at REDIS_URL'));

  const publicUrl = publicUrlOf(environment, listener.port);
  const { SMTP_URL, STAGEDOOR_MAIL_FROM: from = `Stagedoor <stagedoor@${new URL(publicUrl).hostname}>` } =
    environment;
  const settings: Readonly<Settings> = {
    version,
    secret,
    dataFolder: dataFolderOf(environment),
    pinnedClients,
    publicUrl,
    mail: SMTP_URL === undefined ? undefined : { url: SMTP_URL, from },
    proxies: proxiesOf(environment),
    sources: {
      programs,
      processes: environment.STAGEDOOR_STDIO_PROCESSES,
      callSeconds: environment.STAGEDOOR_SOURCE_SECONDS,
      idleSeconds: environment.STAGEDOOR_SOURCE_IDLE_SECONDS,
    },
    allowHosts: environment.STAGEDOOR_ALLOW_HOSTS,
    allowOrigins: environment.STAGEDOOR_ALLOW_ORIGINS,
    callsPerMinute: environment.STAGEDOOR_CALLS_PER_MINUTE,
    writesPerMinute: environment.STAGEDOOR_WRITES_PER_MINUTE,
    refreshGraceSeconds: environment.STAGEDOOR_REFRESH_GRACE_SECONDS,
    activityDays: environment.STAGEDOOR_ACTIVITY_DAYS,
    chatDays: environment.STAGEDOOR_CHAT_DAYS,
    metricsToken: environment.STAGEDOOR_METRICS_TOKEN,
    clientDocuments: environment.STAGEDOOR_CLIENT_DOCUMENTS,
  };
  const app = await createApplication({ settings, database, jobs, role, dashboardFolder });
  shutdown.defer(() => app.close());

  shutdown.defer(() => Promise.all([listener.close(), app.get(ListenStreams).endAll(), jobs.stopWorking()]));
  if (role !== 'api') await jobs.startWorking();
  const setupLink = await app.get(SetupLink).url();
  const logsAll = environment.STAGEDOOR_LOG_LEVEL === 'info';
  listener.serve(withRequestLog(handlerOf(app, role), { proxies: settings.proxies, logsAll }));
  return {
    app,
    port: listener.port,
    publicUrl,
    dataFolder: folder,
    setupLink,
    failure,
    stop: () => shutdown.run(),
  };
}
