import { connect } from '@stagedoor/testing/assistant';
import { eventually, pause } from '@stagedoor/testing/eventually';
import { Person } from '@stagedoor/testing/person';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshFolder, freshStore } from '@stagedoor/testing/store';
import { withDatabase } from '@stagedoor/testing/tables';
import { ircInput, IrcViewer, startIrc } from '../stage/irc';
import { cpuOf, median, megabytesOf } from './measure';

const [RATE, WARM_UP, SECONDS, VIEWERS, OFFENCE_EVERY] = [500, 60, 60, 50, 500];

const RULES = [
  { type: 'link_filter', action: 'timeout', timeoutSeconds: 1, allowedDomains: ['example.com'] },
  {
    type: 'word_filter',
    action: 'timeout',
    words: Array.from({ length: 200 }, (_, index) => `forbidden${index}`),
  },
  { type: 'spam_filter', action: 'timeout' },
  { type: 'command', command: 'uptime', text: '{{uptime}}' },
];

/** The time of each call that an assistant makes, ten a second, until `over` says so. */
async function callMeanwhile(assistant, channel, over) {
  const times = [];
  while (!over()) {
    const start = performance.now();
    await assistant.call('chat_read', { channel });
    times.push(performance.now() - start);
    await pause(100);
  }
  return times.sort((a, b) => a - b);
}

/** Offences come from viewers of their own, as one who is timed out cannot write. */
async function flood({ viewers, offenders }, seconds, from) {
  const [start, count] = [performance.now(), RATE * seconds];
  for (let sent = 0; sent < count; await pause(5)) {
    for (const due = Math.min(count, ((performance.now() - start) * RATE) / 1000); sent < due; sent++) {
      const number = from + sent;
      if (number % OFFENCE_EVERY === 0)
        offenders[(number / OFFENCE_EVERY) % offenders.length].say(`${number} go to spam.net`);
      else
        viewers[number % VIEWERS].say(
          `Message ${number} says that the notes on example.com are rather good today`,
        );
    }
  }
  return count;
}

async function run(env) {
  const irc = await startIrc();
  const server = await new ServerProcess(
    { ...env, STAGEDOOR_CALLS_PER_MINUTE: '1e9' },
    ['start'],
    BUILT,
  ).ready();
  try {
    const person = await Person.setUp(server.setupLink);
    const channel = await person.createChannel();
    await person.call('platform_connect_irc', { channel, ...ircInput(irc) });
    await person.call('chat_send', { channel, text: 'Ready' });
    for (const settings of RULES) await person.call('bot_rule_create', { channel, settings });
    const assistant = await connect(person, { channels: [channel], groups: ['chat_read'] });
    const join = (kind, length) =>
      Promise.all(
        Array.from({ length }, async (_, index) =>
          Object.assign(await IrcViewer.join(irc, `${kind}${index}`), { listens: false }),
        ),
      );
    const room = { viewers: await join('viewer', VIEWERS), offenders: await join('offender', 10) };

    let sent = await flood(room, WARM_UP, 0);
    const [memory, cpu] = [[], cpuOf(server.pid)];
    const sampler = setInterval(() => memory.push(megabytesOf(server.pid)), 500);
    let over = false;
    const calling = callMeanwhile(assistant, channel, () => over);
    sent += await flood(room, SECONDS, sent);
    clearInterval(sampler);
    over = true;
    const [busy, load] = [await calling, (cpuOf(server.pid) - cpu) / SECONDS / 10];

    const ended = performance.now();
    room.viewers[0].say('The end');
    await eventually(
      async () =>
        (await assistant.list('chat_search', { channel, viewer: 'viewer0', limit: 1 }))[0].untrusted.text ===
          'The end' || Promise.reject(new Error('It is behind.')),
    );
    const quiet = await callMeanwhile(assistant, channel, () => performance.now() - ended > 5000);
    await server.stop();

    const [{ stored, punished }] = await withDatabase(env, (query) =>
      query(`SELECT (SELECT count(*) FROM chat_messages WHERE NOT ours) - 1 AS stored,
                    (SELECT count(*) FROM activity WHERE data ->> 'tool' = 'chat_timeout' AND type = 'EffectStarted') AS punished`),
    );
    if (Number(stored) !== sent || Number(punished) !== sent / OFFENCE_EVERY)
      throw new Error(
        `Of ${sent} messages ${stored} were stored, and of ${sent / OFFENCE_EVERY} offences ${punished} were punished.`,
      );
    const [first, last] = [median(memory.slice(0, 30)), median(memory.slice(-30))];
    const figures = {
      stored: sent,
      'CPU %': load,
      'call p50 ms': median(busy),
      'p99 ms': busy[Math.floor(busy.length * 0.99)],
      'p50 ÷ quiet': median(busy) / median(quiet),
      'MB, first 15 s': first,
      'last ÷ first': last / first,
    };
    return Object.fromEntries(
      Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]),
    );
  } finally {
    await server.stop();
    await irc.remove();
  }
}

const results = {};
const [store, folder] = [await freshStore(), freshFolder()];
try {
  results.PostgreSQL = await run(store.env);
  results.embedded = await run(folder.env);
} finally {
  await Promise.all([store.remove(), folder.remove()]);
}
console.log(`\n${RATE} chat messages a second for ${SECONDS} s, after ${WARM_UP} s to warm up:`);
console.table(results);
