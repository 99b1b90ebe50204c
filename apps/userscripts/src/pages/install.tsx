import { Button, TextInput } from '@mantine/core';
import { Form } from '@stagedoor/browser-kit/attempt';
import { Section } from '@stagedoor/kit/headings';
import { useState, type ReactNode } from 'react';
import { namesakeOf, save } from '../library/library';
import { prepareFrom } from '../script/prepare';
import type { Script, Source } from '../script/script';
import { Inspection } from './inspection';

export function Install({ onClose }: { onClose: () => void }): ReactNode {
  const [address, setAddress] = useState('');
  const [found, setFound] = useState<{ source: Source; over?: Script }>();
  if (found) {
    const { source, over } = found;
    return (
      <Inspection
        title="Install a script"
        source={source}
        before={over}
        accept={over ? 'Replace' : 'Install'}
        onAccept={() => save(source, { over, origin: 'url' })}
        onClose={onClose}
      >
        {over ? 'would replace the script of that name.' : 'would run as soon as it is installed.'}
      </Inspection>
    );
  }
  const look = async (): Promise<void> => {
    const source = await prepareFrom(address, false);
    setFound({ source, over: await namesakeOf(source) });
  };
  return (
    <Section title="Install a script">
      <Form
        submit="Show it"
        onSubmit={look}
        also={
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
        }
      >
        <TextInput
          label="Address"
          description="Nothing is installed until you have seen it."
          placeholder="https://example.com/script.user.js"
          value={address}
          onChange={({ target }) => {
            setAddress(target.value);
          }}
        />
      </Form>
    </Section>
  );
}
