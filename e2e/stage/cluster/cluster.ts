import { randomUUID } from 'node:crypto';
import { PASSWORD, Person, tokenOf } from '@stagedoor/testing/person';
import { freePort } from '@stagedoor/testing/receiver';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshFolder, sql } from '@stagedoor/testing/store';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { test as base } from '../fixtures';
import { startNginx, startPostgres, startRedis } from './services';

/** Not a loopback name to Stagedoor, though it leads there. */
const HOST = 'door.localhost';
export const SECRET = 'the root secret of the test cluster';
export const METRICS_TOKEN = 'the-token-of-the-metrics';

/** Two API nodes behind nginx and two workers, on a PostgreSQL and a Redis of their own. */
class Cluster {
  readonly nodes: Record<string, ServerProcess> = {};
  private readonly folder = freshFolder();
  postgres;
  redis;
  nginx;
  url: string;
  env: Record<string, string>;
  admin: Person;

  async start(settings) {
    [this.postgres, this.redis] = [await startPostgres(), await startRedis()];
    const ports = {
      apiA: await freePort(),
      apiB: await freePort(),
      workerA: await freePort(),
      workerB: await freePort(),
    };
    const port = await freePort();
    this.nginx = await startNginx(HOST, port, [ports.apiA, ports.apiB]);
    this.url = `https://${HOST}:${port}`;
    setGlobalDispatcher(this.dispatcherFrom('127.0.0.1'));
    this.env = {
      ...this.folder.env,
      ...settings,
      DATABASE_URL: this.postgres.url,
      REDIS_URL: this.redis.url,
      PUBLIC_URL: this.url,
      STAGEDOOR_SECRET: SECRET,
      STAGEDOOR_METRICS_TOKEN: METRICS_TOKEN,
      STAGEDOOR_LOG_LEVEL: 'info',
      STAGEDOOR_PROXIES: '127.0.0.1',
    };
    // All at once, on an empty database.
    for (const [name, own] of Object.entries(ports))
      this.nodes[name] = new ServerProcess(
        { ...this.env, PORT: String(own) },
        ['start', '--role', name.slice(0, -1)],
        BUILT,
      );
    await Promise.all(Object.values(this.nodes).map((node) => node.ready()));
    this.admin = await Person.setUp(this.nodes.apiA.setupLink);
  }

  /** For `fetch`, as a visitor with that loopback address. */
  dispatcherFrom(localAddress: string) {
    const lookup = (_name, _options, found) => found(null, '127.0.0.1', 4);
    return new Agent({ localAddress, connect: { ca: this.nginx.cert, lookup } });
  }

  async restart(name: string) {
    const { env, args } = this.nodes[name];
    this.nodes[name] = new ServerProcess(env, args, BUILT);
    await this.nodes[name].ready();
  }

  sql(statement: string, values?: unknown[]) {
    return sql(this.postgres.url, statement, values);
  }

  /** Someone new, with a channel of their own. */
  async owner() {
    const { link } = await this.admin.call('admin_person_invite');
    const owner = Object.assign(new Person(this.url), { email: `${randomUUID()}@example.com` });
    await owner.call('account_create', {
      invitation: tokenOf(link),
      name: 'Owner',
      email: owner.email,
      password: PASSWORD,
    });
    return { owner, channel: await owner.createChannel() };
  }

  async remove() {
    await Promise.all(Object.values(this.nodes).map((node) => node.stop('SIGKILL')));
    await Promise.all([
      this.nginx?.remove(),
      this.redis?.remove(),
      this.postgres?.remove('SIGQUIT'),
      this.folder.remove(),
    ]);
  }
}

export const test = base.extend<object, { settings: Record<string, string>; cluster: Cluster }>({
  settings: [{}, { scope: 'worker', option: true }],
  cluster: [
    async ({ settings }, use) => {
      const [cluster, dispatcher] = [new Cluster(), getGlobalDispatcher()];
      try {
        await cluster.start(settings);
        await use(cluster);
      } finally {
        setGlobalDispatcher(dispatcher);
        await cluster.remove();
      }
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});
