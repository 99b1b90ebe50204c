import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it } from '@jest/globals';
import { freshStore, Person, runCommand, ServerProcess } from '@stagedoor/testing';

const KEPT = join(import.meta.dirname, '../../fixtures/backups');
const releases = readdirSync(KEPT).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? []);
let store, server;

afterEach(async () => {
  await server?.stop();
  await store.remove();
});

it.each(releases)(
  'the backup of %s is restored whole, its seals hold, and its events replay',
  async (release) => {
    const { secret, email, text, overlayPath, ids } = JSON.parse(
      readFileSync(join(KEPT, `${release}.json`), 'utf8'),
    );
    store = await freshStore();
    const env = { ...store.env, STAGEDOOR_SECRET: secret };
    for (const args of [['restore', join(KEPT, `${release}.backup`)], ['rebuild'], ['verify']]) {
      expect(await runCommand(env, ...args)).toEqual([0, expect.any(String)]);
    }

    // With no worker, so that nothing is cleared away for its age.
    server = await new ServerProcess(env, ['start', '--role', 'api']).ready();
    const owner = Object.assign(new Person(server.url), { email });
    await owner.signIn();
    const { channel, connection } = ids;
    for (const [list, id] of Object.entries({
      source_list: ids.source,
      automation_list: ids.automation,
      extension_list: ids.extension,
      bot_rule_list: ids.rule,
      overlay_list: ids.overlay,
      widget_list: ids.widget,
      media_list: ids.media,
    }))
      expect(await owner.list(list, { channel })).toContainEqual(expect.objectContaining({ id }));
    expect(await owner.call('connection_get', { connection })).toMatchObject({
      appName: text,
      channels: [{ name: text }],
    });
    expect(await owner.list('activity_list', { connection })).toContainEqual(
      expect.objectContaining({ tool: 'demo_echo' }),
    );
    expect(await (await owner.fetch(`${overlayPath}/picture`)).text()).toContain(JSON.stringify(text));
  },
  120_000,
);
