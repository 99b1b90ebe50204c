import { cpus } from 'node:os';
import { freshFolder, sql } from '@stagedoor/testing/store';
import { measure, median, ratioOf } from './measure';
import { behindTheDoor, inVenue, RAISED } from './venue';

const [ROUNDS, SECONDS, CALLERS] = [5, 3, 32];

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
  for (const name of Object.keys(contenders).filter((one) => one.startsWith('Stagedoor'))) {
    for (const figure of ['calls/s', 'p50 ms'])
      console.log(`${name} ÷ mcp-proxy, ${figure}: ${ratioOf(rounds[name], rounds['mcp-proxy'], figure)}`);
  }
  return rounds.Stagedoor.reduce((sum, { calls }) => sum + calls, 0);
}

await inVenue(async (venue) => {
  const upstream = await venue.peer('e2e/bench/echo-server.js');
  const doorOn = async (env) =>
    behindTheDoor(await venue.server({ ...env, ...RAISED }), upstream.url, CALLERS);
  const env = await venue.store();
  const door = await doorOn(env);
  const contenders = {
    'upstream alone': upstream,
    'mcp-proxy': await venue.peer('e2e/peers/mcp-proxy.js', upstream.url),
    Stagedoor: door,
    'Stagedoor, client of 2026': { ...door, modern: true },
    'Stagedoor, embedded': await doorOn(await venue.store(freshFolder)),
  };
  const [{ version, fsync }] = await sql(
    env.DATABASE_URL,
    `SELECT current_setting('server_version') AS version, current_setting('fsync') AS fsync`,
  );
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, PostgreSQL ${version} with fsync ${fsync}`,
  );

  for (const contender of Object.values(contenders)) await measure(contender, CALLERS, 2 * SECONDS);
  const answered = (await compare(contenders, 1)) + (await compare(contenders, CALLERS));
  const [{ count }] = await sql(
    env.DATABASE_URL,
    `SELECT count(*) FROM activity WHERE type = 'EffectStarted'`,
  );
  if (Number(count) < answered)
    throw new Error(`${answered} calls were answered, and only ${count} are on record.`);
});
