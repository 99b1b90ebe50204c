import { pause } from '@stagedoor/testing/eventually';
import { Caller } from './caller';
import { repeat, reportPeak } from './measure';
import { behindTheDoor, inVenue, RAISED } from './venue';

const [SECONDS, CONNECTIONS] = [5, 150];

/** Callers who, once turned away, come back after a tenth of the second that they were told. */
async function flood(url, tokens, each, name, statuses) {
  const callers = tokens.flatMap((token) => Array.from({ length: each }, () => new Caller(url, token)));
  await repeat(callers, SECONDS, async (caller) => {
    const { status, retryAfter, body } = await caller.ask('tools/call', {
      name,
      arguments: { text: 'noise' },
    });
    if (status === 200 ? !body.includes('"noise"') : !retryAfter)
      throw new Error(`The flood was answered ${status}: ${body}`);
    statuses[status] = (statuses[status] ?? 0) + 1;
    if (status !== 200) await pause(100);
  });
  for (const caller of callers) caller.close();
}

await inVenue(async (venue) => {
  const api = await venue.server({ ...(await venue.store()), ...RAISED }, 'api');
  const { url, tool, tokens } = await behindTheDoor(
    api,
    (await venue.peer('e2e/bench/echo-server.js')).url,
    CONNECTIONS + 1,
  );
  const quiet = new Caller(url, tokens.pop());
  const table = {};
  const note = async (name, load) => {
    const statuses = {};
    // It fails the run unless every one of its calls is answered.
    const [figures] = await Promise.all([repeat([quiet], SECONDS, () => quiet.echo(tool)), load(statuses)]);
    table[name] = {
      ...statuses,
      'quiet calls': figures.calls,
      'quiet p50 ms': Number(figures['p50 ms'].toFixed(1)),
    };
  };

  await flood(url, tokens, 1, tool, {});
  await note('no noise', () => undefined);
  await note('32 connections at full speed', (statuses) =>
    flood(url, tokens.slice(0, 32), 1, tool, statuses),
  );
  await note('one connection, 500 at once', (statuses) =>
    flood(url, tokens.slice(0, 1), 500, tool, statuses),
  );
  await note('one connection, 500 slow calls', (statuses) =>
    flood(url, tokens.slice(0, 1), 500, 'bench_slow', statuses),
  );
  await note('90 connections, 10 slow calls each', (statuses) =>
    flood(url, tokens.slice(0, 90), 10, 'bench_slow', statuses),
  );
  // A node that is full turns everyone away.
  const full = {};
  await flood(url, tokens, 10, 'bench_slow', full);
  console.table({ ...table, [`${CONNECTIONS} connections, 10 slow calls each`]: full });
  if (!table['one connection, 500 at once'][429] || !full[503]) throw new Error('Nothing was turned away.');
  reportPeak(api.pid);
  quiet.close();
});
