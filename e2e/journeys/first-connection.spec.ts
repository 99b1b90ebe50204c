import { firstConnection } from '../stage/first-connection';
import { test } from '../stage/fixtures';

test('an assistant signs in, works within its consent, and is shown the door', async ({
  page,
  start,
  receiver,
}) => {
  await firstConnection(page, await start(), receiver);
});
