import { Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import type { Watchable } from '@stagedoor/browser-kit/stored';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Row, Rows } from '@stagedoor/kit/rows';
import type { ReactNode } from 'react';
import { waiting } from '../access/access';
import { access } from '../access/stores';
import { allScripts, runs, scripts } from '../library/shelves';
import { menuOf, type MenuCommand } from '../runtime/menu';
import type { Script } from '../script/script';
import { compileRules, covers } from '../script/url-rules';
import { Availability } from './availability';
import { ScriptSwitch } from './script-switch';

const onThisPage: Watchable<{ script: Script; menu: MenuCommand[] }[]> = {
  async read() {
    const [{ id = 0, url = '' } = {}] = await chrome.tabs.query({ active: true, currentWindow: true });
    const here = (await allScripts()).filter(
      ({ removed, header }) => !removed && covers(compileRules(header), url),
    );
    return Promise.all(here.map(async (script) => ({ script, menu: await menuOf(script, id) })));
  },
  watch: (listener) => scripts.watch(listener),
};

function openOptions(tab: string): Promise<unknown> {
  return chrome.tabs.create({ url: `options.html#${tab}` });
}

export function Popup(): ReactNode {
  const [here, ran, policy] = [useWatched(onThisPage), useWatched(runs), useWatched(access)];
  const requests = policy ? waiting(policy).length : 0;
  return (
    <Stack component="main" w={340} p="md" gap="sm">
      <Title order={1} size="h2">
        On this page
      </Title>
      <Availability />
      {here?.length === 0 && (
        <Text size="sm" c="dimmed">
          No script is for this page.
        </Text>
      )}
      {here && here.length > 0 && (
        <Rows label="Scripts">
          {here.map(({ script, menu }) => (
            <Row
              key={script.id}
              title={<bdi>{script.header.name}</bdi>}
              detail={
                <Stack gap={4} align="flex-start">
                  {ran?.[script.id]?.lastError}
                  {menu.map((command) => (
                    <Button
                      key={command.caption}
                      size="compact-xs"
                      maw={200}
                      variant="default"
                      onClick={attempt(() =>
                        command.run().then(() => {
                          close();
                        }),
                      )}
                    >
                      {command.caption}
                    </Button>
                  ))}
                </Stack>
              }
            >
              {script.review ? <Badge color="orange">Awaits review</Badge> : <ScriptSwitch script={script} />}
            </Row>
          ))}
        </Rows>
      )}
      <Group gap="xs">
        <Button size="xs" variant="default" onClick={attempt(() => openOptions('scripts'))}>
          All scripts
        </Button>
        {requests > 0 && (
          <Button size="xs" onClick={attempt(() => openOptions('settings'))}>
            Requests for access: {requests}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
