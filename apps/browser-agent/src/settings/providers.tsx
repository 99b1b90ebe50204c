import { Button, Card, TextInput } from '@mantine/core';
import { attempt, Form } from '@stagedoor/browser-kit/attempt';
import { OwnId } from '@stagedoor/browser-kit/own-id';
import { Section } from '@stagedoor/kit/headings';
import { askForAccess, readExtensionId } from '@stagedoor/mcp-link';
import { useState, type ReactNode } from 'react';
import type { Entry, Registry } from '../sources/registry';
import { addSource, removeSource } from '../sources/settings';
import type { State } from '../sources/source';
import { SourceCard } from './source-card';

const SHUT_OUT: State[] = ['endpoint-off', 'approval-pending', 'not-authorized'];

export function Providers({
  registry,
  entries,
}: {
  registry: Registry;
  entries: readonly Entry[];
}): ReactNode {
  const [typed, setTyped] = useState('');
  const add = async (): Promise<void> => {
    const id = readExtensionId(typed, chrome.runtime.id);
    await addSource({ kind: 'provider', key: `ext:${id}`, id });
    setTyped('');
    void registry.check(`ext:${id}`);
  };
  return (
    <Section title="Extensions">
      <OwnId>Our ID, by which a provider knows this extension:</OwnId>
      {entries.map(
        ({ setting, source }) =>
          setting.kind === 'provider' && (
            <SourceCard
              key={setting.key}
              entry={{ setting, source }}
              about={setting.id}
              actions={({ state }) => (
                <>
                  {SHUT_OUT.includes(state) && (
                    <Button
                      size="xs"
                      onClick={attempt(() => askForAccess(setting.id).then(() => source.check()))}
                    >
                      Authorize
                    </Button>
                  )}
                  <Button size="xs" variant="default" onClick={attempt(() => removeSource(setting.key))}>
                    Remove
                  </Button>
                </>
              )}
            />
          ),
      )}
      <Card padding="md">
        <Form submit="Add extension" onSubmit={add}>
          <TextInput
            label="The provider’s ID"
            description="32 letters from a to p. Stagedoor Userscripts shows its own under Settings → Agent."
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
            }}
          />
        </Form>
      </Card>
    </Section>
  );
}
