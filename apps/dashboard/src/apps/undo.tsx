import { Button, List, Stack, Text, Title } from '@mantine/core';
import { Claim } from '@stagedoor/kit/claim';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call, type Output } from '../api/client';
import { useCommand } from '../api/hooks';
import { counted } from '../display/counted';
import { Failure } from '../display/failure';
import { Loaded } from '../display/loaded';
import { TimeInput } from '../display/time-input';

type Item = Output<'undo_preview'>['willUndo'][number];

const DEEDS: Record<Item['action'], [will: string, did: string]> = {
  remove: ['Remove', 'Removed'],
  bring_back: ['Bring back', 'Brought back'],
  revert: ['Revert', 'Reverted'],
  lift: ['Lift', 'Lifted'],
};

function Part({ title, lines }: { title: string; lines: ReactNode[] }): ReactNode {
  return (
    lines.length > 0 && (
      <section aria-label={title}>
        <Title order={3}>{title}</Title>
        <List size="sm" mt={4}>
          {lines.map((line, index) => (
            <List.Item key={index}>{line}</List.Item>
          ))}
        </List>
      </section>
    )
  );
}

function linesOf(items: Item[], tense?: 0 | 1): ReactNode[] {
  return items.map(({ action, noun, name, channelName, reason }) => (
    <>
      {tense === undefined ? 'The' : `${DEEDS[action][tense]} the`} {noun} {action === 'lift' && 'of '}
      <Claim>{name}</Claim>
      {channelName !== null && ` in ${channelName}`}.{' '}
      <Text span inherit c="dimmed">
        {reason}
      </Text>
    </>
  ));
}

/** A preview, and then the receipt. */
export function Undo({ connection }: { connection: string }): ReactNode {
  const [since, setSince] = useState<string>();
  const apply = useCommand('undo_apply');
  // Never read again by itself, so that what is undone is what the person saw.
  const preview = useQuery({
    queryKey: ['undo_preview', connection, since],
    queryFn: () => call('undo_preview', { connection, since }),
    staleTime: 'static',
    gcTime: 0,
  });

  if (apply.data) {
    const { undone, moved, refused } = apply.data;
    return (
      <Stack role="status">
        {undone.length === 0 && <Text size="sm">Nothing was undone.</Text>}
        <Part title="Undone" lines={linesOf(undone, 1)} />
        <Part title="Moved since the preview, and left" lines={linesOf(moved)} />
        <Part title="Could not be undone" lines={linesOf(refused)} />
      </Stack>
    );
  }
  return (
    <Stack>
      <TimeInput
        label="Since"
        description="Leave it empty for all that it ever did."
        value={since}
        onChange={setSince}
      />
      <Loaded query={preview}>
        {({ id, willUndo, kept, notAllowed, cannotUndo }) => (
          <>
            {willUndo.length === 0 && <Text size="sm">There is nothing to undo.</Text>}
            <Part title="Will be undone" lines={linesOf(willUndo, 0)} />
            <Part title="Changed by someone since, and kept" lines={linesOf(kept)} />
            <Part title="Beyond your present rights" lines={linesOf(notAllowed)} />
            <Part
              title="Cannot be undone"
              lines={cannotUndo.map(
                ({ title, count }) =>
                  `${title}, ${count === 1 ? 'once' : `${count.toLocaleString('en')} times`}`,
              )}
            />
            <Failure error={apply.error} />
            {willUndo.length > 0 && (
              <Button
                color="red"
                loading={apply.isPending}
                onClick={() => {
                  apply.mutate({ connection, preview: id });
                }}
              >
                Undo {counted(willUndo.length, 'change')}
              </Button>
            )}
          </>
        )}
      </Loaded>
    </Stack>
  );
}
