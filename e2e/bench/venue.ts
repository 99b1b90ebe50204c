import { spawn } from 'node:child_process';
import { connect } from '@stagedoor/testing/assistant';
import { eventually } from '@stagedoor/testing/eventually';
import { Person } from '@stagedoor/testing/person';
import { freePort } from '@stagedoor/testing/receiver';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshStore } from '@stagedoor/testing/store';
import { Caller } from './caller';

export const RAISED = { STAGEDOOR_CALLS_PER_MINUTE: '1e9', STAGEDOOR_WRITES_PER_MINUTE: '1e9' };

export const mcpOf = (server) => `${server.url.replace('localhost', '127.0.0.1')}/mcp`;

/** The processes and databases of one benchmark, which all go at its end. */
class Venue {
  readonly cleanUps = [];

  async store(make = freshStore) {
    const store = await make();
    this.cleanUps.push(() => store.remove());
    return store.env;
  }

  server(env, role = 'all') {
    const server = new ServerProcess(env, ['start', '--role', role], BUILT);
    this.cleanUps.push(() => server.stop());
    return server.ready();
  }

  /** Another MCP server, which takes its port as its last argument. */
  async peer(script, ...args) {
    const port = await freePort();
    const child = spawn(process.execPath, ['--no-warnings', script, ...args, String(port)], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    this.cleanUps.push(() => child.kill());
    const url = `http://127.0.0.1:${port}/mcp`;
    await eventually(async () => (await new Caller(url).open()).close());
    return { url, tool: 'echo', pid: child.pid };
  }
}

export async function inVenue(run: (venue: Venue) => Promise<void>) {
  const venue = new Venue();
  try {
    await run(venue);
  } finally {
    for (const cleanUp of venue.cleanUps.reverse()) await cleanUp();
  }
}

/** Each token is a connection of its own, and the tools are writes, as those that nobody classed are. */
export async function behindTheDoor(server, url: string, connections: number) {
  const person = await Person.setUp(server.setupLink);
  const channel = await person.createChannel();
  const { id: source } = await person.call('source_add', { channel, namespace: 'bench', url });
  await person.call('source_enable', { channel, source });
  const consent = { channels: [channel], groups: ['read', 'sources_write'], sources: [source] };
  const tokens = [];
  while (tokens.length < connections) tokens.push((await connect(person, consent)).tokens.access_token);
  return { url: mcpOf(server), tool: 'bench_echo', tokens, pid: server.pid, person, consent };
}
