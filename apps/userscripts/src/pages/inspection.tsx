import { Button, Stack, Text } from '@mantine/core';
import { attempt, Form } from '@stagedoor/browser-kit/attempt';
import { Claim } from '@stagedoor/kit/claim';
import { Section } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';
import { textOf, type Source } from '../script/script';
import { Code } from './code';
import { Reach } from './reach';

interface InspectionProps {
  readonly title: string;
  readonly source: Source;
  readonly before?: Pick<Source, 'code' | 'header'>;
  readonly accept: string;
  readonly onAccept: () => Promise<unknown>;
  readonly onReject?: () => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** All of a script that someone else wrote, before it may run. */
export function Inspection({
  title,
  source,
  before,
  accept,
  onAccept,
  onReject,
  onClose,
  children,
}: InspectionProps): ReactNode {
  const { header, code, downloads } = source;
  return (
    <Section title={title}>
      <Form
        submit={accept}
        onSubmit={() => onAccept().then(onClose)}
        also={
          <>
            {onReject && (
              <Button variant="default" onClick={attempt(() => onReject().then(onClose))}>
                {before ? 'Reject, and put it back' : 'Reject'}
              </Button>
            )}
            <Button variant="default" onClick={onClose}>
              Not now
            </Button>
          </>
        }
      >
        <Text>
          <Claim>{header.name}</Claim> {children}
        </Text>
        <Reach source={source} before={before?.header} />
        <Code label={before ? 'What has changed' : 'Its code'} code={code} before={before?.code} />
        {header.require.map((url) => (
          <details key={url}>
            <summary>
              The code from <bdi>{downloads[url]?.url}</bdi>
            </summary>
            <Stack mt="xs">
              <Code label={url} code={downloads[url] ? textOf(downloads[url]) : ''} />
            </Stack>
          </details>
        ))}
      </Form>
    </Section>
  );
}
