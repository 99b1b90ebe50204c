import { Button, Stack, Text } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { useSyncExternalStore, type ReactNode } from 'react';
import { BUILT_INS } from '../built-in/built-ins';
import type { Entry, Registry } from '../sources/registry';
import { allowances } from '../sources/settings';
import { nameOf } from '../sources/words';
import { Providers } from './providers';
import { Servers } from './servers';
import { SourceCard } from './source-card';

function BuiltInCard({ entry }: { entry: Entry }): ReactNode {
  const { summary = '', permission } = BUILT_INS[entry.setting.key] ?? {};
  const settle = (on: boolean): Promise<boolean> =>
    permission
      ? chrome.permissions[on ? 'request' : 'remove']({ permissions: [permission] })
      : Promise.resolve(true);
  return <SourceCard entry={entry} about={summary} beforeSwitch={settle} />;
}

function Allowances({ entries }: { entries: readonly Entry[] }): ReactNode {
  const all = useWatched(allowances) ?? [];
  return (
    <Section title="Allowed without asking">
      {all.length === 0 ? (
        <Text size="sm" c="dimmed">
          Nothing. Each tool that changes something asks you first, until you choose Always allow.
        </Text>
      ) : (
        <Rows label="Allowed tools">
          {all.map(({ scope, tool }, index) => {
            const entry = entries.find(({ setting }) => setting.key === scope);
            return (
              <Row
                key={index}
                title={<bdi>{tool}</bdi>}
                detail={entry ? nameOf(entry.setting, entry.source.status.get()) : scope}
              >
                <Button
                  size="xs"
                  variant="default"
                  onClick={attempt(() =>
                    allowances.update((now) => now.filter((one) => one.scope !== scope || one.tool !== tool)),
                  )}
                >
                  Ask again
                </Button>
              </Row>
            );
          })}
        </Rows>
      )}
    </Section>
  );
}

export function McpTab({ registry }: { registry: Registry }): ReactNode {
  const entries = useSyncExternalStore(registry.entries.subscribe, registry.entries.get);
  const ofKind = (kind: string): Entry[] => entries.filter(({ setting }) => setting.kind === kind);
  return (
    <Stack gap="xl">
      <Servers registry={registry} entries={entries} />
      <Providers registry={registry} entries={entries} />
      <Section title="WebMCP">
        {ofKind('webmcp').map((entry) => (
          <SourceCard
            key="webmcp"
            entry={entry}
            about="What sites in your tabs offer to agents. Each call asks you first."
          />
        ))}
      </Section>
      <Section title="Built in">
        {ofKind('built-in').map((entry) => (
          <BuiltInCard key={entry.setting.key} entry={entry} />
        ))}
      </Section>
      <Allowances entries={entries} />
    </Stack>
  );
}
