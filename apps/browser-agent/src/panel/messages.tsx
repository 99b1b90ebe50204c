import { Alert, Anchor, Paper, Stack, Text, Typography } from '@mantine/core';
import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import type { Decision } from '../chat/make-call';
import type { End, Transcript } from '../chat/transcript';
import { CallCard } from './call-card';

/** A picture would be fetched at once, with whatever a page had the model put into its address. */
const ELEMENTS: Components = {
  img: ({ alt }) => <>{alt}</>,
  a: ({ href, children }) => (
    <Anchor href={href} title={href} target="_blank" rel="noreferrer" underline="always" inherit>
      {children}
    </Anchor>
  ),
};

function Ending({ end: { reason, message } }: { end: End }): ReactNode {
  if (reason === 'finished') return null;
  if (reason === 'error')
    return (
      <Alert color="red" title="That did not work">
        {message}
      </Alert>
    );
  return (
    <Text size="sm" c="dimmed">
      {reason === 'stopped' ? 'Stopped.' : 'It reached the step limit. Write to it to let it go on.'}
    </Text>
  );
}

export function Messages({
  transcript,
  onDecide,
}: {
  transcript: Transcript;
  onDecide: (decision: Decision) => void;
}): ReactNode {
  return transcript.map((entry, index) => {
    if (entry.kind === 'end') return <Ending key={index} end={entry} />;
    if (entry.kind === 'user')
      return (
        <Paper
          key={index}
          bg="var(--mantine-primary-color-light)"
          px="sm"
          py="xs"
          ml="xl"
          fz="sm"
          style={{ whiteSpace: 'pre-wrap', alignSelf: 'flex-end' }}
        >
          {entry.text}
        </Paper>
      );
    return (
      <Stack key={index} gap="xs">
        {entry.text !== '' && (
          <Typography fz="sm">
            <Markdown components={ELEMENTS}>{entry.text}</Markdown>
          </Typography>
        )}
        {entry.calls.map((call, place) => (
          <CallCard key={place} call={call} onDecide={onDecide} />
        ))}
      </Stack>
    );
  });
}
