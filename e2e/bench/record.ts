import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { connect } from '@stagedoor/testing/assistant';
import { pause } from '@stagedoor/testing/eventually';
import { Person } from '@stagedoor/testing/person';
import { BUILT, ServerProcess } from '@stagedoor/testing/server-process';
import { freshStore } from '@stagedoor/testing/store';
import { withDatabase } from '@stagedoor/testing/tables';
import { median, megabytesOf } from './measure';

const [SIZES, DAYS, APPS, DAY] = [[100_000, 1_000_000], 30, 10, 86_400_000];

const dayOf = (ago) => new Date(Date.now() - ago * DAY).toISOString().slice(0, 10);

/** Calls as the gate records them, evenly over the days. One in 20 is refused, one in 100 fails, and one in 10 is an effect with its outcome. */
function filling(from, to) {
  return `INSERT INTO activity (type, schema_version, at, actor, person, connection, channel, call, data)
    SELECT type, 1, date_trunc('milliseconds', now() - interval '1 hour' - (pair * 7919 % 1000003) / 1000003.0 * interval '${DAYS} days'),
           jsonb_build_object('kind', 'app', 'app', app), person, id, channels -> 0 ->> 'id', 'call' || pair,
           jsonb_build_object('tool', (ARRAY['chat_read', 'chat_send', 'overlay_list', 'automation_list', 'widget_list', 'event_list', 'chat_ban'])[1 + pair % 7]) ||
           CASE type WHEN 'CallRefused' THEN '{"code": "right_not_granted"}'
                     WHEN 'EffectFinished' THEN jsonb_build_object('outcome', CASE WHEN n % 1000 = 9 THEN 'unknown' ELSE 'ok' END)
                     ELSE jsonb_build_object('arguments', md5(n::text), 'rights', '["chat:read"]'::jsonb) END
    FROM generate_series(${from}::bigint, ${to - 1}) AS n,
         LATERAL (SELECT CASE WHEN n % 10 = 9 THEN n - 1 ELSE n END AS pair,
                         CASE WHEN n % 10 = 8 THEN 'EffectStarted' WHEN n % 10 = 9 THEN 'EffectFinished' WHEN n % 20 = 1 THEN 'CallRefused'
                              WHEN n % 100 = 2 THEN 'CallFailed' ELSE 'CallAnswered' END AS type) AS made,
         (SELECT *, row_number() OVER (ORDER BY id) - 1 AS place FROM connections) AS connection
    WHERE place = pair / 1000 % ${APPS}`;
}

async function fill(env, from, to) {
  await withDatabase(env, async (query) => {
    for (let ago = 0; ago <= DAYS + 1; ago++) {
      await query(
        `CREATE TABLE IF NOT EXISTS activity_${dayOf(ago).replaceAll('-', '')} PARTITION OF activity FOR VALUES FROM ('${dayOf(ago)} 00:00Z') TO ('${dayOf(ago - 1)} 00:00Z')`,
      );
    }
    await query(filling(from, to));
    await query('VACUUM ANALYZE');
    const behind = `SELECT FROM activity, oversight_progress AS tallied, (SELECT tx, seq FROM seals WHERE subject = 'activity' ORDER BY number DESC LIMIT 1) AS sealed
      WHERE (activity.tx, activity.seq) > (tallied.tx, tallied.seq) OR (activity.tx, activity.seq) > (sealed.tx, sealed.seq) LIMIT 1`;
    do await pause(4000);
    while ((await query(behind)).length > 0);
    await query('VACUUM ANALYZE tallies');
  });
}

/** The most memory that a process had while something went on. */
async function peakDuring(pid, doing) {
  let peak = 0;
  const sampler = setInterval(() => {
    try {
      peak = Math.max(peak, megabytesOf(pid));
    } catch {
      // It has just ended.
    }
  }, 50);
  await doing.finally(() => clearInterval(sampler));
  return peak;
}

async function verified(env, ...args) {
  const command = new ServerProcess(env, ['verify', ...args], BUILT);
  const peak = await peakDuring(command.pid, command.ended);
  if ((await command.ended) !== 0) throw new Error(command.output);
  return peak;
}

async function figuresOf(server, admin, { channel, assistant }) {
  const all = { view: 'instance' };
  const asked = {
    'no filter': ['audit_list', all],
    'own view': ['audit_list', {}],
    'channel’s view': ['audit_list', { view: 'channel', channel }],
    person: ['audit_list', { ...all, person: admin.id }],
    app: ['audit_list', { ...all, app: assistant.app.id }],
    channel: ['audit_list', { ...all, channel }],
    tool: ['audit_list', { ...all, tool: 'chat_ban' }],
    'a tool never called': ['audit_list', { ...all, tool: 'music_skip' }],
    ...Object.fromEntries(
      ['ok', 'refused', 'failed', 'unknown'].map((outcome) => [
        `outcome ${outcome}`,
        ['audit_list', { ...all, outcome }],
      ]),
    ),
    time: ['audit_list', { ...all, from: `${dayOf(20)}T00:00:00Z`, until: `${dayOf(10)}T12:00:00Z` }],
    'app and outcome': ['audit_list', { ...all, app: assistant.app.id, outcome: 'refused' }],
    overview: ['audit_overview', { ...all, days: 30 }],
  };
  const figures = {};
  for (const [name, [operation, input]] of Object.entries(asked)) {
    const times = [];
    for (let round = 0; round < 30; round++) {
      const start = performance.now();
      await admin.call(operation, input);
      times.push(performance.now() - start);
    }
    figures[`${name}, ms`] = median(times.slice(10));
  }

  const file = join(server.env.STAGEDOOR_DATA_DIR, 'export');
  for (const format of ['csv', 'sealed']) {
    const saving = admin
      .post('export/audit', JSON.stringify({ ...all, format }))
      .then(({ body }) => pipeline(body, createWriteStream(file)));
    figures[`export ${format}, MB`] = await peakDuring(server.pid, saving);
  }
  return {
    ...figures,
    'verify file, MB': await verified(server.env, file),
    'verify database, MB': await verified(server.env),
  };
}

const store = await freshStore();
// Left alone, V8 lets garbage pile up the longer a process works. Under a cap, only what is really held counts.
const server = await new ServerProcess(
  {
    ...store.env,
    NODE_OPTIONS: '--max-old-space-size=160 --max-semi-space-size=8',
  },
  ['start'],
  BUILT,
).ready();
try {
  const admin = await Person.setUp(server.setupLink);
  const apps = [];
  while (apps.length < APPS) {
    const channel = await admin.createChannel(`Channel ${apps.length}`);
    apps.push({ channel, assistant: await connect(admin, { channels: [channel], groups: ['read'] }) });
  }
  const measured = [];
  for (const [index, size] of SIZES.entries()) {
    await fill(store.env, SIZES[index - 1] ?? 0, size);
    measured.push(await figuresOf(server, admin, apps[0]));
  }
  const [small, large] = measured;
  const rounded = (value) => Number(value.toPrecision(3));
  console.log('\nThe record, by its rows of activity:');
  console.table(
    Object.fromEntries(
      Object.keys(small).map((name) => [
        name,
        {
          [SIZES[0]]: rounded(small[name]),
          [SIZES[1]]: rounded(large[name]),
          ratio: rounded(large[name] / small[name]),
        },
      ]),
    ),
  );
} finally {
  await server.stop();
  await store.remove();
}
