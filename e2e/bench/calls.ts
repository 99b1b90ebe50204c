import { spawn } from 'node:child_process';
import { cpus } from 'node:os';
import { connect } from '@stagedoor/testing/assistant';
import { eventually } from '@stagedoor/testing/eventually';
import { Person } from '@stagedoor/testing/person';
import { freePort } from '@stagedoor/testing/receiver';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { freshStore, sql } from '@stagedoor/testing/store';
import { Caller } from './caller';
import { measure, median } from './measure';

const [ROUNDS, SECONDS, CALLERS] = [5, 3, 32];
const children = [];

async function run(script, ...args) {
  const port = await freePort();
  const child = spawn(process.execPath, ['--no-warnings', script, ...args, String(port)], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  children.push(child);
  const url = `http://127.0.0.1:${port}/mcp`;
  await eventually(async () => (await new Caller(url).open()).close());
  return { url, tool: 'echo', pid: child.pid };
}

/** Each caller is a connection of its own, and the tool is a write, as one that nobody classed is. */
async function behindTheDoor(server, url) {
  const person = await Person.setUp(server.setupLink);
  const channel = await person.createChannel();
  const { id: source } = await person.call('source_add', { channel, namespace: 'bench', url });
  await person.call('source_enable', { channel, source });
  const tokens = [];
  while (tokens.length < CALLERS) {
    tokens.push(
      (await connect(person, { channels: [channel], groups: ['sources_write'], sources: [source] })).tokens
        .access_token,
    );
  }
  return {
    url: `${server.url.replace('localhost', '127.0.0.1')}/mcp`,
    tool: 'bench_echo',
    tokens,
    pid: server.pid,
  };
}

async function compare(contenders, callers) {
  const rounds = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, contender] of Object.entries(contenders))
      rounds[name].push(await measure(contender, callers, SECONDS));
  }
  const figures = ['calls/s', 'p50 ms', 'p99 ms', 'CPU ms a call', 'MB'];
  const medians = (results) =>
    figures.map((figure) => [figure, Number(median(results.map((one) => one[figure])).toPrecision(3))]);
  console.log(`\n${callers} at once, the median of ${ROUNDS} rounds of ${SECONDS} s:`);
  console.table(
    Object.fromEntries(
      Object.entries(rounds).map(([name, results]) => [name, Object.fromEntries(medians(results))]),
    ),
  );
  for (const figure of ['calls/s', 'p50 ms']) {
    const ratios = rounds.Stagedoor.map((ours, round) => ours[figure] / rounds['mcp-proxy'][round][figure]);
    const [low, middle, high] = [Math.min(...ratios), median(ratios), Math.max(...ratios)].map((ratio) =>
      ratio.toFixed(2),
    );
    console.log(`Stagedoor ÷ mcp-proxy, ${figure}: ${middle} (${low} to ${high})`);
  }
  return rounds.Stagedoor.reduce((sum, { calls }) => sum + calls, 0);
}

const store = await freshStore();
const server = new ServerProcess({
  ...store.env,
  STAGEDOOR_CALLS_PER_MINUTE: '1e9',
  STAGEDOOR_WRITES_PER_MINUTE: '1e9',
});
try {
  const upstream = await run('e2e/bench/echo-server.js');
  const door = await behindTheDoor(await server.ready(), upstream.url);
  const contenders = {
    'upstream alone': upstream,
    'mcp-proxy': await run('e2e/peers/mcp-proxy.js', upstream.url),
    Stagedoor: door,
    'Stagedoor, client of 2026': { ...door, modern: true },
  };
  const [{ version, fsync }] = await sql(
    store.env.DATABASE_URL,
    `SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync`,
  );
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, PostgreSQL ${version} with fsync ${fsync}`,
  );
  for (const contender of Object.values(contenders)) await measure(contender, CALLERS, 2 * SECONDS);
  const answered = (await compare(contenders, 1)) + (await compare(contenders, CALLERS));

  const [{ count }] = await sql(
    store.env.DATABASE_URL,
    `SELECT count(*) FROM activity WHERE type = 'EffectStarted'`,
  );
  if (Number(count) < answered)
    throw new Error(`${answered} calls were answered, and only ${count} are on record.`);
} finally {
  for (const child of children) child.kill();
  await server.stop();
  await store.remove();
}
