import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Assistant, connect, eventually, OAuthApp, TestServer, useServer, WITHOUT } from '@stagedoor/testing';

const server = useServer({ STAGEDOOR_CALLS_PER_MINUTE: '1000000' }, 'api');

let otherNode;

beforeAll(async () => {
  otherNode = new TestServer({ ...server.env, PORT: '0', PUBLIC_URL: server.url });
  await otherNode.start('api');
  // The gap between the check and the first write is where a revocation could slip in, so calls hold it open.
  await server.alterFence(
    `IF drafts -> 'draws'`,
    `PERFORM pg_sleep(0.1) WHERE drafts::text LIKE '%CallAnswered%'; IF drafts -> 'draws'`,
  );
});
afterAll(() => otherNode.remove());

/** Revokes on one node while another serves 16 callers, and counts the admitted calls that sort after it. */
async function admittedLate() {
  const { owner, channel } = await server.owner();
  const { app, tokens, connection } = await connect(owner, { channels: [channel] });
  const assistant = new Assistant(new OAuthApp(`http://localhost:${otherNode.running.port}`, app.id), tokens);
  await assistant.call('channel_list');

  let [answered, afterwards, revoked] = [0, 0, false];
  const callers = Array.from({ length: 16 }, async () => {
    while (afterwards < 50 && (await assistant.call('automation_list', { channel }).catch(() => undefined))) {
      answered++;
      if (revoked) afterwards++;
    }
  });
  await eventually(() => expect(answered).toBeGreaterThan(50));
  await owner.call('connection_disconnect', { connection });
  revoked = true;
  await Promise.all(callers);

  const late = await server.sql(
    `SELECT 1 FROM activity, events AS revocation
     WHERE activity.connection = $1 AND activity.type = 'CallAnswered'
       AND revocation.connection = $1 AND revocation.type = 'ConnectionRevoked'
       AND (activity.tx, activity.seq) > (revocation.tx, revocation.seq)`,
    [connection],
  );
  return late.length;
}

const inThreeRounds = async () => (await admittedLate()) + (await admittedLate()) + (await admittedLate());

it('no admitted call sorts after a revocation, under load and with warm caches', async () => {
  expect(await inThreeRounds()).toBe(0);
});

it.each(['locks', 'check'])('some do without the fence’s %s', async (protection) => {
  const restore = await server.alterFence(...WITHOUT[protection]);
  expect(await inThreeRounds().finally(restore)).toBeGreaterThan(0);
});
