import { Button, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { Form } from '@stagedoor/browser-kit/attempt';
import { Section } from '@stagedoor/kit/headings';
import { useState, type ReactNode } from 'react';
import { save } from '../library/library';
import { prepare } from '../script/prepare';
import type { Script } from '../script/script';
import { Code } from './code';
import { Warnings } from './reach';

const TEMPLATE = `// ==UserScript==
// @name        New script
// @match       https://example.com/*
// @grant       none
// ==/UserScript==

`;

export function Editor({ script, onClose }: { script?: Script; onClose: () => void }): ReactNode {
  const [saved, setSaved] = useState(script);
  const [code, setCode] = useState(script?.code ?? TEMPLATE);
  const [overrides, setOverrides] = useState(script?.overrides ?? {});
  const unsaved = code !== (saved?.code ?? TEMPLATE);
  useWindowEvent('beforeunload', (event) => {
    if (unsaved) event.preventDefault();
  });
  const submit = async (): Promise<void> => {
    setSaved(await save(await prepare({ ...saved, code, overrides }, false), { over: saved }));
    notifications.show({ message: 'Saved. A change takes effect when a page is next loaded.' });
  };
  const close = (): void => {
    if (!unsaved || confirm('Close without saving your changes?')) onClose();
  };
  return (
    <Section title={saved ? 'Edit a script' : 'New script'}>
      <Form
        submit="Save"
        onSubmit={submit}
        also={
          <Button variant="default" onClick={close}>
            Close
          </Button>
        }
      >
        {Object.keys(overrides).length > 0 && (
          <Text size="sm">
            An agent has put these in place of the header’s:{' '}
            {Object.entries(overrides)
              .map(([tag, values]) => `@${tag} ${values?.join(', ') ?? ''}`)
              .join('; ')}{' '}
            <Button
              size="compact-xs"
              variant="default"
              onClick={() => {
                setOverrides({});
              }}
            >
              Use the header’s
            </Button>
          </Text>
        )}
        <Code label="Code" code={code} onChange={setCode} />
        <Warnings warnings={saved?.warnings ?? []} />
      </Form>
    </Section>
  );
}
