import { connect } from '@stagedoor/testing/assistant';
import { eventually, pause } from '@stagedoor/testing/eventually';
import { graphOf } from '@stagedoor/testing/graphs';
import { Person } from '@stagedoor/testing/person';
import { Receiver } from '@stagedoor/testing/receiver';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshFolder, freshStore } from '@stagedoor/testing/store';
import { withDatabase } from '@stagedoor/testing/tables';
import { RAISED } from './venue';

const [AUTOMATIONS, TARGET_SECONDS] = [1000, 10];

const STOPPED = `SELECT count(*)::int AS count FROM events WHERE type = 'AutomationShutDown'`;

/** An intent bears the time at which it was decided on. */
const AFTERMATH = `SELECT (${STOPPED}) AS stopped, count(*)::int AS effects,
  count(*) FILTER (WHERE activity.at > $1)::int AS late FROM activity WHERE type = 'EffectStarted'`;

/** The worker is killed once a third are off, and another is started in its place. */
async function killMidway(env, worker) {
  const done = await withDatabase(env, async (query) => {
    while ((await query(STOPPED))[0].count < AUTOMATIONS / 3) await pause(10);
    await worker.stop('SIGKILL');
    return (await query(STOPPED))[0].count;
  });
  if (done === AUTOMATIONS) throw new Error('The cascade was over before the worker was killed.');
}

async function run(env, { apart = false, kill = false } = {}) {
  const receiver = await Receiver.start();
  const launch = (role) => new ServerProcess({ ...env, ...RAISED }, ['start', '--role', role], BUILT);
  const processes = [await launch(apart ? 'api' : 'all').ready()];
  try {
    if (apart) processes.push(await launch('worker').ready());
    const person = await Person.setUp(processes[0].setupLink);
    const channel = await person.createChannel();
    const assistant = await connect(person, { channels: [channel] });
    const { connection } = assistant;
    // The last twenty are firing when the disconnect comes. More would use up the channel's budget, and rest.
    for (let left = AUTOMATIONS; left > 0; left--) {
      const graph = graphOf(
        ['timer', { everySeconds: left <= 20 ? 1 : 3600 }],
        ['webhook', { url: receiver.url() }],
      );
      await assistant.call('automation_create', { channel, name: `Automation ${left}`, ...graph });
    }
    await eventually(() => receiver.requests.length > 40 || Promise.reject(new Error('Nothing fires.')));

    const start = performance.now();
    await person.call('connection_disconnect', { connection });
    const [returned, returnedAt] = [performance.now(), new Date()];
    if (kill) {
      await killMidway(env, processes[1]);
      processes.push(launch('worker'));
    }
    while (!(await person.call('connection_leftovers', { connection, limit: 1 })).settled) await pause(50);
    const seconds = (performance.now() - start) / 1000;

    await pause(3000);
    const notices = (await person.list('notice_list')).filter(
      ({ kind }) => kind === 'connection_ended',
    ).length;
    await Promise.all(processes.map((one) => one.stop()));
    const [{ stopped, effects, late }] = await withDatabase(env, (query) =>
      query(AFTERMATH.replace('$1', `'${returnedAt.toISOString()}'`)),
    );
    if (stopped !== AUTOMATIONS || notices !== 1 || late > 0 || receiver.requests.length > effects)
      throw new Error(
        `${stopped} were stopped, with ${notices} notices. Of ${effects} effects ${late} were late, and ${receiver.requests.length} arrived.`,
      );
    return {
      'returns in ms': Math.round(returned - start),
      'effects after that': late,
      'cascade s': Number(seconds.toFixed(1)),
      [`÷ ${TARGET_SECONDS} s`]: Number((seconds / TARGET_SECONDS).toFixed(2)),
    };
  } finally {
    await Promise.all([receiver.close(), ...processes.map((one) => one.stop())]);
  }
}

const results = {};
for (const [name, open, how] of [
  ['PostgreSQL', freshStore, { apart: true }],
  ['PostgreSQL, worker killed', freshStore, { apart: true, kill: true }],
  ['embedded', freshFolder],
]) {
  const store = await open();
  results[name] = await run(store.env, how).finally(() => store.remove());
}
console.log(`\nDisconnecting an app with ${AUTOMATIONS} automations:`);
console.table(results);
