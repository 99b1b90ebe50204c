import { expect, it } from '@jest/globals';
import { MINUTE } from '@stagedoor/kernel';
import { advanceClock, eventually, resetClock, runCommand, useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');

async function findings() {
  const [, output] = await runCommand(server.env, 'doctor');
  return output;
}

it('doctor notices that no worker runs', async () => {
  advanceClock(-MINUTE);
  await server.owner();
  resetClock();
  expect(await findings()).toMatch(/FAIL {2}Queue: .*no worker.*\n.*--role worker/);

  await server.start('all');
  await eventually(async () => expect(await findings()).toContain('ok    Queue'));
});
