import { connect } from '@stagedoor/testing/assistant';
import { pause } from '@stagedoor/testing/eventually';
import { Caller } from './caller';
import { CALLERS, measure, megabytesOf, reportPeak, verdict } from './measure';
import { behindTheDoor, inVenue, RAISED } from './venue';

const [MINUTES, TOKEN] = [10, 'the-token-of-the-metrics'];

/** The lowest reading of a minute is the one just after a collection, and so what is really held. */
async function heapOver(server, seconds) {
  const readings = [];
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await pause(250)) {
    const metrics = await (
      await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } })
    ).text();
    readings.push(Number(/^nodejs_heap_size_used_bytes (\d+)/m.exec(metrics)[1]) / 2 ** 20);
  }
  return Math.min(...readings);
}

/** Each second an app connects, lists its tools, calls one and is disconnected, while the dashboard looks on. */
async function churn({ person, consent, url, tool }, seconds) {
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await pause(1000)) {
    const assistant = await connect(person, consent);
    const caller = await new Caller(url, assistant.tokens.access_token).open();
    await caller.ask('tools/list', {});
    await caller.echo(tool).finally(() => caller.close());
    await person.call('connection_disconnect', { connection: assistant.connection });
  }
}

await inVenue(async (venue) => {
  const env = { ...(await venue.store()), ...RAISED, STAGEDOOR_METRICS_TOKEN: TOKEN };
  const [api, worker] = [await venue.server(env, 'api'), await venue.server(env, 'worker')];
  const door = await behindTheDoor(api, (await venue.peer('e2e/bench/echo-server.js')).url, CALLERS);
  const modern = { ...door, modern: true, tokens: door.tokens.slice(-4) };

  const minutes = [];
  while (minutes.length < MINUTES) {
    const [heap, ...loads] = await Promise.all([
      heapOver(api, 60),
      measure(door, CALLERS - 4, 60),
      measure(modern, 4, 60),
      churn(door, 60),
    ]);
    const figures = {
      calls: loads[0].calls + loads[1].calls,
      'heap MB': heap,
      'API MB': megabytesOf(api.pid),
      'worker MB': megabytesOf(worker.pid),
    };
    minutes.push(
      Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, Math.round(figure)])),
    );
  }
  console.table(minutes);
  const growth = minutes.at(-1)['heap MB'] / minutes[4]['heap MB'];
  console.log(
    `The heap in the last minute ÷ the fifth, ${growth.toFixed(2)}, ${verdict(growth <= 1.1, '1.1')}.`,
  );
  reportPeak(api.pid);
});
