import { ServerProcess } from '@stagedoor/testing/server-process';
import { dump, withDatabase } from '@stagedoor/testing/tables';
import { firstConnection } from '../stage/first-connection';
import { expect, test } from '../stage/fixtures';

test('an assistant signs in, works within its consent, and is shown the door', async ({
  page,
  start,
  receiver,
}) => {
  const server = await start();
  await firstConnection(page, server, receiver);

  await test.step('every view that the journey left can be rebuilt from the journal', async () => {
    await server.stop();
    const live = await withDatabase(server.env, dump);
    await withDatabase(server.env, (query) => query(`UPDATE connections SET app_name = 'Not derived'`));
    expect(await withDatabase(server.env, dump)).not.toEqual(live);

    expect(await new ServerProcess(server.env, ['rebuild']).ended).toBe(0);
    expect(await withDatabase(server.env, dump)).toEqual(live);
  });
});
