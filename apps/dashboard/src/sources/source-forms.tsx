import {
  Badge,
  Button,
  Fieldset,
  FileButton,
  NativeSelect,
  Stack,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { pages } from '@stagedoor/kernel/pages';
import { Copyable } from '@stagedoor/kit/copyable';
import { Row } from '@stagedoor/kit/rows';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Input, Output } from '../api/client';
import { Field, PasswordField } from '../display/fields';
import { OperationForm } from '../display/operation-form';

/** A line with no colon becomes a header with no value, whose name the server then refuses. */
function headersIn(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  return Object.fromEntries(
    lines.map((line) => {
      const [, name = `${line.trim().slice(0, 8)}… (no colon)`, value = ''] =
        /^\s*([^:]*?)\s*:(.*)$/.exec(line) ?? [];
      return [name, value];
    }),
  );
}

function HeadersField(): ReactNode {
  return (
    <Textarea
      name="headers"
      label="Headers"
      description="One to a line. They are stored encrypted, and never shown again."
      placeholder="Authorization: Bearer …"
      autoComplete="off"
      spellCheck={false}
    />
  );
}

function NamespaceField(): ReactNode {
  return (
    <Field
      name="namespace"
      label="Namespace"
      description="Its tools’ names begin with this: a-z, digits and _."
      placeholder="notes"
      autoCapitalize="none"
    />
  );
}

function useOpen(channel: string): (added: { id: string }) => void {
  const router = useRouter();
  return ({ id }) => {
    router.push(pages.source(channel, id));
  };
}

export function AddSource({ channel }: { channel: string }): ReactNode {
  return (
    <OperationForm
      operation="source_add"
      input={(field) => ({
        channel,
        url: field('url'),
        namespace: field('namespace'),
        headers: headersIn(field('headers')),
      })}
      submit="Add"
      onDone={useOpen(channel)}
    >
      <Field
        name="url"
        label="Address"
        description="Streamable HTTP or SSE. Stagedoor finds out which."
        placeholder="https://example.com/mcp"
        data-autofocus
      />
      <NamespaceField />
      <HeadersField />
    </OperationForm>
  );
}

export function AddProgram({ channel, programs }: { channel: string; programs: string[] }): ReactNode {
  return (
    <OperationForm
      operation="source_add_program"
      input={(field) => ({ channel, program: field('program'), namespace: field('namespace') })}
      submit="Add"
      onDone={useOpen(channel)}
    >
      <NativeSelect
        name="program"
        label="Program"
        description="From the operator’s file. It runs on the server."
        data={programs}
      />
      <NamespaceField />
    </OperationForm>
  );
}

export function ImportSources({ channel }: { channel: string }): ReactNode {
  const [text, setText] = useInputState('');
  const report = ({ added, skipped }: Output<'source_import'>): ReactNode => (
    <div className="rows" role="list" aria-label="Entries">
      {added.map(({ id, name, namespace }) => (
        <Row key={id} title={name} detail={`As ${namespace}, switched off.`}>
          <Badge color="teal">Added</Badge>
        </Row>
      ))}
      {skipped.map(({ name, reason }, index) => (
        <Row key={index} title={name} detail={reason}>
          <Badge color="orange">Skipped</Badge>
        </Row>
      ))}
    </div>
  );
  return (
    <OperationForm
      operation="source_import"
      input={() => ({ channel, text })}
      submit="Import"
      result={report}
    >
      <Textarea
        label="The JSON of Claude, Cursor or VS Code"
        rows={8}
        value={text}
        onChange={setText}
        spellCheck={false}
        required
        withAsterisk={false}
        data-autofocus
      />
      <FileButton onChange={(file) => void file?.text().then(setText)}>
        {(props) => (
          <Button variant="default" {...props}>
            Choose a file
          </Button>
        )}
      </FileButton>
    </OperationForm>
  );
}

export function SourceCredentials({
  which,
  names,
  onDone,
}: {
  which: Input<'source_get'>;
  names: string[];
  onDone: () => void;
}): ReactNode {
  const input = (field: (name: string) => string): Input<'source_set_credentials'> => ({
    ...which,
    headers: headersIn(field('headers')),
    client: field('id') ? { id: field('id'), secret: field('secret') || undefined } : undefined,
  });
  return (
    <OperationForm operation="source_set_credentials" input={input} submit="Replace" onDone={onDone}>
      <Text size="sm">
        This replaces {names.length > 0 ? `its headers (${names.join(', ')})` : 'what it has'}, and signs
        everyone out of it.
      </Text>
      <HeadersField />
      <Fieldset legend="An OAuth client, if it registers none by itself">
        <Stack gap="xs">
          <Copyable
            text={`${location.origin}${pages.sourceReturn}/${which.source}`}
            label="the redirect address"
          />
          <TextInput name="id" label="Client ID" autoComplete="off" />
          <PasswordField name="secret" label="Client secret" autoComplete="off" required={false} />
        </Stack>
      </Fieldset>
    </OperationForm>
  );
}
