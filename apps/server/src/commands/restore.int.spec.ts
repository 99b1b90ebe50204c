import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import {
  eventually,
  freePort,
  freshFolder,
  freshStore,
  Receiver,
  runCommand,
  ServerProcess,
  withBell,
} from '@stagedoor/testing';

const [receiver, scratch] = [await Receiver.start(), freshFolder()];
const places = [await freshStore(), freshFolder(), await freshStore()];
const common = { PORT: String(await freePort()), STAGEDOOR_SECRET: 's'.repeat(32) };
const [first, ...later] = places.map(({ env }) => ({ ...env, ...common }));
const fileOf = (turn) => join(scratch.env.STAGEDOOR_DATA_DIR, `backup-${turn}`);

afterAll(() => Promise.all([receiver.close(), ...[scratch, ...places].map((one) => one.remove())]));

async function succeeds(env, ...args) {
  const [code, output] = await runCommand(env, ...args);
  expect([code, output]).toEqual([0, expect.any(String)]);
  return output;
}

it('after a restore, there and back again, the tokens work, timers run, the seals verify, and the person is told', async () => {
  const original = await new ServerProcess(first).ready();
  const { admin, assistant } = await withBell(original, receiver);
  await succeeds(first, 'backup', fileOf(0));
  await admin.call('connection_disconnect', { connection: assistant.connection });
  await original.stop();

  for (const [turn, env] of later.entries()) {
    const output = await succeeds(env, 'restore', fileOf(turn));
    expect(output).toMatch(/100% of.*this same STAGEDOOR_SECRET/s);
    expect(output).toContain(
      env.DATABASE_URL ? `at ${new URL(env.DATABASE_URL).host}` : env.STAGEDOOR_DATA_DIR,
    );
    const [server, rung] = [await new ServerProcess(env).ready(), receiver.requests.length];
    expect(await assistant.status()).toBe(200);
    await eventually(async () => {
      expect(receiver.requests.length).toBeGreaterThan(rung);
      expect((await admin.list('notice_list')).filter(({ kind }) => kind === 'restored')).toMatchObject(
        Array(turn + 1).fill({ locked: true, text: expect.stringContaining('“Test Assistant”') }),
      );
    });
    expect(await succeeds(env, 'backup', fileOf(turn + 1))).toContain('STAGEDOOR_SECRET');
    await server.stop();
    expect(await succeeds(env, 'verify')).toMatch(/rows hold\.\n/);
  }
}, 180_000);
