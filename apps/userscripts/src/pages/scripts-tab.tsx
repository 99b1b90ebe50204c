import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { Row, Rows } from '@stagedoor/kit/rows';
import { When } from '@stagedoor/kit/time';
import { useState, type ReactNode } from 'react';
import { approve, reject, setRemoved } from '../library/library';
import { byName, noteError, runs, scripts } from '../library/shelves';
import type { Runs, Script } from '../script/script';
import { Availability } from './availability';
import { CallerName } from './caller-name';
import { Editor } from './editor';
import { Inspection } from './inspection';
import { Install } from './install';
import { ScriptSwitch } from './script-switch';

/** It holds the script as it was on opening, so that what is approved or overwritten is what was shown. */
type View = { is: 'edit'; script?: Script } | { is: 'review'; script: Script } | { is: 'install' };

export function ScriptsTab(): ReactNode {
  const [view, setView] = useState<View>();
  const [all, ran] = [useWatched(scripts), useWatched(runs)];
  const close = (): void => {
    setView(undefined);
  };
  if (view?.is === 'edit') return <Editor script={view.script} onClose={close} />;
  if (view?.is === 'install') return <Install onClose={close} />;
  if (view?.is === 'review') {
    const { script } = view;
    return (
      <Inspection
        title="Review a script"
        source={script}
        before={script.review?.before}
        accept="Approve and switch on"
        onAccept={() => approve(script)}
        onReject={() => reject(script)}
        onClose={close}
      >
        was {script.review?.before ? 'changed' : 'added'} by <CallerName id={script.review?.by ?? ''} />. It
        is off until you approve it.
      </Inspection>
    );
  }
  if (!all) return null;

  const kept = byName(all).filter(({ removed }) => !removed);
  const adding = (
    <Group gap="xs">
      <Button
        variant="default"
        onClick={() => {
          setView({ is: 'install' });
        }}
      >
        Install from a URL
      </Button>
      <Button
        onClick={() => {
          setView({ is: 'edit' });
        }}
      >
        New script
      </Button>
    </Group>
  );
  return (
    <Stack>
      <Availability />
      <Section title="Your scripts" action={adding}>
        {kept.length === 0 ? (
          <Empty title="No scripts yet">Write one, install one from a URL, or let an agent write one.</Empty>
        ) : (
          <Rows label="Scripts">
            {kept.map((script) => (
              <ScriptRow key={script.id} script={script} ran={ran?.[script.id]} onOpen={setView} />
            ))}
          </Rows>
        )}
      </Section>
    </Stack>
  );
}

function ScriptRow({
  script,
  ran,
  onOpen,
}: {
  script: Script;
  ran?: Runs;
  onOpen: (view: View) => void;
}): ReactNode {
  const { id, header, review } = script;
  const detail = (
    <>
      <Text inherit lineClamp={2}>
        <bdi>{header.description ?? [...header.match, ...header.include].join(', ')}</bdi>
      </Text>
      {ran?.lastRunAt === undefined ? (
        'It has not run yet.'
      ) : (
        <>
          Last ran <When at={new Date(ran.lastRunAt).toISOString()} />
        </>
      )}
      {ran?.lastError !== undefined && (
        <Text inherit c="var(--mantine-color-red-light-color)">
          Last error: <bdi>{ran.lastError}</bdi>{' '}
          <Button size="compact-xs" variant="default" onClick={attempt(() => noteError(id, undefined))}>
            Clear
          </Button>
        </Text>
      )}
    </>
  );
  return (
    <Row
      title={
        <>
          <bdi>{header.name}</bdi> {review && <Badge color="orange">Awaits review</Badge>}
        </>
      }
      detail={detail}
    >
      {review ? (
        <Button
          size="xs"
          onClick={() => {
            onOpen({ is: 'review', script });
          }}
        >
          Review
        </Button>
      ) : (
        <ScriptSwitch script={script} />
      )}
      <Button
        size="xs"
        variant="default"
        onClick={() => {
          onOpen({ is: 'edit', script });
        }}
      >
        Edit
      </Button>
      <Button size="xs" variant="default" onClick={attempt(() => setRemoved(id, true))}>
        Trash
      </Button>
    </Row>
  );
}
