import { afterAll, afterEach, beforeAll, expect, it, jest } from '@jest/globals';
import { Assistant, connect, eventually, OAuthApp, pause, TestServer, useServer } from '@stagedoor/testing';
import { Fences } from './fence';

const server = useServer({ STAGEDOOR_CALLS_PER_MINUTE: '1000000' }, 'api');
const { check } = Fences.prototype;
let otherNode;

beforeAll(async () => {
  otherNode = new TestServer({ ...server.env, PORT: '0', PUBLIC_URL: server.url });
  await otherNode.start('api');
});
afterAll(() => otherNode.remove());
afterEach(() => jest.restoreAllMocks());

/** Revokes on one node while another serves 16 callers, and counts the admitted calls that sort after it. */
async function admittedLate(verdictsOf) {
  const { owner, channel } = await server.owner();
  const { app, tokens, connection } = await connect(owner, { channels: [channel] });
  const assistant = new Assistant(new OAuthApp(`http://localhost:${otherNode.running.port}`, app.id), tokens);
  await assistant.call('channel_list');

  // The gap between the check and the insert is where a revocation could slip in, so it is held open.
  jest.spyOn(otherNode.get(Fences), 'check').mockImplementation(async (db, fences) => {
    const verdicts = await verdictsOf(db, fences);
    await pause(100);
    return verdicts;
  });
  let answered = 0;
  const callers = Array.from({ length: 16 }, async () => {
    while (await assistant.call('automation_list', { channel }).catch(() => undefined)) answered++;
  });
  await eventually(() => expect(answered).toBeGreaterThan(50));
  await owner.call('connection_disconnect', { connection });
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

async function inThreeRounds(verdictsOf) {
  return (
    (await admittedLate(verdictsOf)) + (await admittedLate(verdictsOf)) + (await admittedLate(verdictsOf))
  );
}

it('no admitted call sorts after a revocation, under load and with warm caches', async () => {
  expect(await inThreeRounds(check)).toBe(0);
});

it('some do without the locks', async () => {
  jest.spyOn(Fences.prototype, 'lock').mockResolvedValue();
  expect(await inThreeRounds(check)).toBeGreaterThan(0);
});

it('some do without the check of versions', async () => {
  expect(await inThreeRounds((_, fences) => fences.map(() => true))).toBeGreaterThan(0);
});
