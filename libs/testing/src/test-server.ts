import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll } from '@jest/globals';
import type { Abstract, Type } from '@nestjs/common';
import { registerPerson } from '@stagedoor/accounts';
import { Journal } from '@stagedoor/journal';
import { readEnvironment, startServer, type RunningServer, type ServerOptions } from '@stagedoor/server';
import { DataSource } from 'typeorm';
import { resetClock } from './clock';
import { PASSWORD, Person, type Json } from './person';
import { freshStore, type Store } from './store';

/** For `alterFence`. */
export const WITHOUT = {
  locks: ['FROM unnest(locked)', `FROM unnest('{}'::text[])`],
  check: ['present @> draft.versions', 'true'],
} as const;

type Role = ServerOptions['role'];

/** One server for a spec file. */
export function useServer(env: Record<string, string> = {}, role: Role = 'all'): TestServer {
  const server = new TestServer(env);
  beforeAll(() => server.start(role));
  afterAll(async () => {
    await server.remove();
    resetClock();
  });
  return server;
}

/** The whole server in this process, on a port and a database of its own. */
export class TestServer {
  private server: RunningServer | undefined;
  private store: Store | undefined;
  private port = 0;

  constructor(private readonly settings: Record<string, string> = {}) {}

  get running(): RunningServer {
    if (!this.server) throw new Error('The test server is not running.');
    return this.server;
  }

  get url(): string {
    return this.running.publicUrl;
  }

  get env(): Record<string, string> {
    return {
      PORT: String(this.port),
      STAGEDOOR_ALLOW_HOSTS: '127.0.0.1',
      ...this.store?.env,
      ...this.settings,
    };
  }

  /** Starts it or, on the same port and data, starts it again. */
  async start(role: Role = 'all'): Promise<void> {
    await this.stop();
    this.store ??= await freshStore();
    this.server = await startServer(readEnvironment(this.env), { role, version: '0.0.0' });
    this.port = this.server.port;
  }

  async stop(): Promise<void> {
    await this.server?.stop();
    this.server = undefined;
  }

  async remove(): Promise<void> {
    await this.stop();
    await this.store?.remove();
  }

  get<Service>(service: Type<Service> | Abstract<Service>): Service {
    return this.running.app.get(service, { strict: false });
  }

  sql(statement: string, values?: unknown[]): Promise<Json[]> {
    return this.get(DataSource).query(statement, values);
  }

  /** The types of the events in a stream, in order. */
  async eventsOf(stream: string): Promise<unknown[]> {
    const rows = await this.sql('SELECT type FROM events WHERE stream = $1 ORDER BY version', [stream]);
    return rows.map(({ type }) => type);
  }

  /** Someone new, signed in. */
  async person(email = `${randomUUID()}@example.com`, admin = false): Promise<Person> {
    const details = { name: 'Test Person', email, password: PASSWORD, admin };
    const id = await this.get(Journal).transact((work) => registerPerson(work, details));
    const person = Object.assign(new Person(this.url), { id, email });
    await person.call('session_start', { email, password: PASSWORD });
    return person;
  }

  /** Someone new, with a channel of their own. */
  async owner(): Promise<{ owner: Person; channel: string }> {
    const owner = await this.person();
    return { owner, channel: await owner.createChannel() };
  }

  admin(): Promise<Person> {
    return this.person(undefined, true);
  }

  /** Takes a protection out of the fence, or adds to it, until the returned function is called. */
  async alterFence(code: string, replacement: string): Promise<() => Promise<unknown>> {
    const [row] = await this.sql(`SELECT pg_get_functiondef('admit'::regproc) AS text`);
    const original = String(row?.text);
    if (!original.includes(code)) throw new Error(`The fence has no ${code}.`);
    await this.sql(original.replace(code, replacement));
    return () => this.sql(original);
  }

  /** Someone new, whom the channel's owner has invited. */
  async member(owner: Person, channel: string, role: string): Promise<Person> {
    const member = await this.person();
    await owner.invite(member, channel, role);
    return member;
  }
}
