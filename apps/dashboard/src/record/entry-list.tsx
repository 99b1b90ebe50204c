import {
  Anchor,
  Badge,
  Card,
  Code,
  Group,
  Modal,
  Stack,
  Text,
  Timeline,
  UnstyledButton,
} from '@mantine/core';
import { Empty } from '@stagedoor/kit/empty';
import { When } from '@stagedoor/kit/time';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { OUTCOMES, REASONS } from '../activity/outcomes';
import type { Item } from '../api/client';
import { useList, useRead } from '../api/hooks';
import { DialogButton } from '../display/dialog-button';
import { Listed, Loaded } from '../display/loaded';
import { AccessAt } from './access-at';
import { viewOf, type Filter, type View } from './filter';

type Entry = Item<'audit_list'>;

export function EntryList({ filter, live }: { filter: Filter; live: boolean }): ReactNode {
  const [opened, setOpened] = useState<Entry>();
  const empty = <Empty title="Nothing here">Nothing on record fits. Try fewer filters.</Empty>;
  return (
    <>
      <Listed list={useList('audit_list', { ...filter, limit: 25 }, { live })} empty={empty}>
        {(entries) => (
          <Card py={4}>
            <div className="rows" role="list" aria-label="Record">
              {entries.map((entry) => (
                <Group key={entry.id} role="listitem" justify="space-between" wrap="nowrap">
                  <UnstyledButton
                    flex={1}
                    onClick={() => {
                      setOpened(entry);
                    }}
                  >
                    <Text size="sm" component="span" display="block">
                      {entry.sentence}
                    </Text>
                    <Text size="xs" c="dimmed" component="span">
                      <When at={entry.at} />
                      {entry.code !== null && ` · ${REASONS[entry.code] ?? entry.code}`}
                    </Text>
                  </UnstyledButton>
                  {entry.outcome && (
                    <Badge color={OUTCOMES[entry.outcome].color}>{OUTCOMES[entry.outcome].label}</Badge>
                  )}
                </Group>
              ))}
            </div>
          </Card>
        )}
      </Listed>
      {opened && (
        <Modal
          opened
          size="lg"
          title={new Date(opened.at).toLocaleString()}
          onClose={() => {
            setOpened(undefined);
          }}
        >
          <Details entry={opened} view={viewOf(filter)} />
        </Modal>
      )}
    </>
  );
}

function Details({
  entry: { id, sentence, event, connection },
  view,
}: {
  entry: Entry;
  view: View;
}): ReactNode {
  return (
    <Stack>
      <Text fw={500}>{sentence}</Text>
      <Loaded query={useRead('audit_chain', { ...view, entry: id })}>
        {({ links }) => (
          <Timeline bulletSize={14} lineWidth={2} role="list" aria-label="How it came about">
            {links.map(({ words, entry, page }, index) => (
              <Timeline.Item key={index} role="listitem" mt={index === 0 ? 0 : 'sm'}>
                <Text size="xs" c="dimmed">
                  {words}
                  {entry && (
                    <>
                      {' '}
                      · <When at={entry.at} />
                    </>
                  )}{' '}
                  {page !== null && (
                    <Anchor component={Link} href={page} inherit underline="always">
                      Open
                    </Anchor>
                  )}
                </Text>
                {entry && <Text size="sm">{entry.sentence}</Text>}
              </Timeline.Item>
            ))}
          </Timeline>
        )}
      </Loaded>
      {connection !== null && event.type !== 'ConsentGiven' && (
        <Group>
          <DialogButton label="What could the app do then?">
            {() => <AccessAt asked={{ ...view, connection, entry: id }} />}
          </DialogButton>
        </Group>
      )}
      <Code block aria-label="The raw event" role="figure" style={{ whiteSpace: 'pre-wrap' }}>
        {JSON.stringify(event, null, 2)}
      </Code>
    </Stack>
  );
}
