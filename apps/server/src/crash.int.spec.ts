import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import {
  BUILT,
  connect,
  eventually,
  everySecond,
  freshFolder,
  freshStore,
  Person,
  Receiver,
  ServerProcess,
} from '@stagedoor/testing';
import { ADMITTED, offTheRecord } from '@stagedoor/testing/record';
import { withDatabase } from '@stagedoor/testing/tables';

const secret = 's'.repeat(32);
let store, scratch, env, receiver, server;

beforeEach(async () => {
  [store, scratch, receiver] = [await freshStore(), freshFolder(), await Receiver.start()];
  const unlimited = { STAGEDOOR_CALLS_PER_MINUTE: '1e6', STAGEDOOR_WRITES_PER_MINUTE: '1e6' };
  env = { ...store.env, ...unlimited, STAGEDOOR_SECRET: secret };
});

afterEach(async () => {
  await server.stop();
  await Promise.all([receiver.close(), store.remove(), scratch.remove()]);
});

/** Kills the server while it answers reads and sends webhooks, and returns the arguments of what it answered. */
async function killUnderLoad(command) {
  server = await new ServerProcess(env, ['start'], command).ready();
  const person = await Person.setUp(server.setupLink);
  const channel = await person.createChannel();
  const assistant = await connect(person, { channels: [channel] });
  const { id } = await assistant.call('automation_create', {
    channel,
    name: 'Bell',
    ...everySecond(receiver.url()),
  });

  const answered = [];
  const callUntilDead = async (tool, inputOf) => {
    for (let input = inputOf(); await assistant.call(tool, input).catch(() => undefined); input = inputOf()) {
      answered.push(input);
    }
  };
  const callers = [
    callUntilDead('automation_run', () => ({ automation: id, channel })),
    ...Array.from({ length: 8 }, () => callUntilDead('channel_list', () => ({ after: randomUUID() }))),
  ];
  await eventually(() => expect(Math.min(receiver.requests.length, answered.length / 5)).toBeGreaterThan(20));
  await server.stop('SIGKILL');
  await Promise.all(callers);
  return answered;
}

async function lostOf(answered) {
  const admitted = await withDatabase(env, (query) => query(ADMITTED));
  const ofType = (wanted) => admitted.filter(({ type }) => type === wanted);
  const intents = ofType('EffectStarted').map(({ call }) => call);
  return {
    calls: offTheRecord(answered, ofType('CallAnswered'), secret).length,
    requests: receiver.requests.filter(({ headers }) => !intents.includes(headers['stagedoor-call'])).length,
  };
}

/** A copy of the built command with one piece of its code replaced. */
function mutant(code, replacement) {
  const root = scratch.env.STAGEDOOR_DATA_DIR;
  mkdirSync(join(root, 'dist'));
  for (const part of ['package.json', 'node_modules', 'dist/dashboard']) {
    symlinkSync(join(BUILT, '../..', part), join(root, part));
  }
  const names = readdirSync(join(BUILT, '..')).filter((name) => name.endsWith('.js'));
  const sources = names.map((name) => readFileSync(join(BUILT, '..', name), 'utf8'));
  expect(sources.join()).toContain(code);
  for (const [index, name] of names.entries())
    writeFileSync(join(root, 'dist', name), sources[index].replace(code, replacement), { mode: 0o755 });
  return join(root, 'dist/stagedoor.js');
}

it('after kill -9, every answered call and every webhook has its event, timers resume, and none is sent twice', async () => {
  const answered = await killUnderLoad();
  const sent = receiver.requests.length;

  server = await new ServerProcess(env).ready();
  const known = await eventually(() => {
    expect(receiver.requests.length).toBeGreaterThan(sent + 2);
    return receiver.requests.length;
  });
  await eventually(() => expect(receiver.requests.length).toBeGreaterThan(known + 1));
  await server.stop();

  expect(await lostOf(answered)).toEqual({ calls: 0, requests: 0 });
  const runs = receiver.requests.map(({ body }) => JSON.parse(body).run);
  expect(new Set(runs).size).toBe(runs.length);
}, 120_000);

it('calls are lost by a server that answers before its record is committed', async () => {
  const hasty = mutant(
    'this.records.submit(draft)',
    'Boolean(setTimeout(() => this.records.submit(draft), 500))',
  );
  expect((await lostOf(await killUnderLoad(hasty))).calls).toBeGreaterThan(0);
}, 120_000);
