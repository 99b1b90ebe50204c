import { Button, Card, NativeSelect, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { attempt, Form } from '@stagedoor/browser-kit/attempt';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { signIn, signOut } from '../remote/sign-in';
import { readAddress, readHeaders } from '../remote/typed';
import type { Entry, Registry } from '../sources/registry';
import { addSource, removeSource, type RemoteSetting } from '../sources/settings';
import { SourceCard } from './source-card';

const BLANK = { name: '', address: '', transport: 'http' as RemoteSetting['transport'], headers: '' };
const TRANSPORTS = [
  { value: 'http', label: 'Streamable HTTP' },
  { value: 'sse', label: 'SSE' },
];

export function Servers({ registry, entries }: { registry: Registry; entries: readonly Entry[] }): ReactNode {
  const [typed, type] = useSetState(BLANK);
  const add = async (): Promise<void> => {
    const [url, name, key] = [readAddress(typed.address), typed.name.trim(), `remote:${crypto.randomUUID()}`];
    if (name === '') throw new Error('Give the server a name.');
    await addSource({
      kind: 'remote',
      key,
      name,
      url,
      transport: typed.transport,
      headers: readHeaders(typed.headers),
    });
    type(BLANK);
    void registry.check(key);
  };
  return (
    <Section title="Servers">
      {entries.map(
        ({ setting, source }) =>
          setting.kind === 'remote' && (
            <SourceCard
              key={setting.key}
              entry={{ setting, source }}
              about={[setting.url, ...setting.headers.map(([name]) => `header ${name}`)].join(', ')}
              actions={({ state }) => (
                <>
                  {state === 'needs-sign-in' && (
                    <Button
                      size="xs"
                      onClick={attempt(() => signIn(setting).then(() => registry.check(setting.key)))}
                    >
                      Sign in
                    </Button>
                  )}
                  {state !== 'needs-sign-in' && setting.signedInAt !== undefined && (
                    <Button size="xs" variant="default" onClick={attempt(() => signOut(setting))}>
                      Sign out
                    </Button>
                  )}
                  <Button
                    size="xs"
                    variant="default"
                    onClick={attempt(() => removeSource(setting.key).then(() => signOut(setting)))}
                  >
                    Remove
                  </Button>
                </>
              )}
            />
          ),
      )}
      <Card padding="md">
        <Form submit="Add server" onSubmit={add}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <TextInput
              label="Name"
              placeholder="Stagedoor"
              maxLength={80}
              value={typed.name}
              onChange={({ target }) => {
                type({ name: target.value });
              }}
            />
            <TextInput
              label="MCP address"
              placeholder="http://localhost:4700/mcp"
              value={typed.address}
              onChange={({ target }) => {
                type({ address: target.value });
              }}
            />
            <NativeSelect
              label="Transport"
              data={TRANSPORTS}
              value={typed.transport}
              onChange={({ target }) => {
                type({ transport: target.value as RemoteSetting['transport'] });
              }}
            />
          </SimpleGrid>
          <Textarea
            label="Headers"
            description="One “Name: value” a line, if it takes a key. They stay in this browser and are not shown again."
            autosize
            value={typed.headers}
            onChange={({ target }) => {
              type({ headers: target.value });
            }}
          />
        </Form>
      </Card>
    </Section>
  );
}
