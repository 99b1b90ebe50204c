import { readFileSync, writeFileSync } from 'node:fs';
import { furnish, HOSTILE } from '@stagedoor/testing/furnish';
import { Person } from '@stagedoor/testing/person';
import { ServerProcess } from '@stagedoor/testing/server-process';
import { freshFolder } from '@stagedoor/testing/store';
import { Upstream } from '@stagedoor/testing/upstream';

// Adds this release's backup to those that every later release must open.

const file = `apps/server/fixtures/backups/${JSON.parse(readFileSync('package.json', 'utf8')).version}`;
const secret = 'the root secret of the kept backups';
const [store, upstream] = [freshFolder(), await Upstream.start()];
const server = await new ServerProcess({ ...store.env, STAGEDOOR_SECRET: secret }).ready();
try {
  const owner = await Person.setUp(server.setupLink);
  const { ids } = await furnish(owner, upstream, HOSTILE);
  const { url } = await owner.call('overlay_url', { channel: ids.channel, overlay: ids.overlay });
  await server.stop();

  const backup = new ServerProcess(server.env, ['backup', `${file}.backup`]);
  if ((await backup.ended) !== 0) throw new Error(backup.output);
  const facts = { secret, email: owner.email, text: HOSTILE, overlayPath: new URL(url).pathname, ids };
  writeFileSync(`${file}.json`, `${JSON.stringify(facts, null, 2)}\n`);
} finally {
  await Promise.all([server.stop(), upstream.stop()]);
  await store.remove();
}
