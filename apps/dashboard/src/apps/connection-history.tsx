import { Button, Group, Text } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Section } from '@stagedoor/kit/headings';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useRead } from '../api/hooks';
import { DialogButton } from '../display/dialog-button';
import { Loaded } from '../display/loaded';
import { TimeTravel } from '../record/access-at';
import { Overview } from '../record/overview';

export function ConnectionHistory({ connection }: { connection: string }): ReactNode {
  const actions = (
    <Group gap="xs">
      <Button component={Link} href={pages.record({ connection })} variant="default" size="xs">
        Its whole timeline
      </Button>
      <DialogButton label="What could it do at a moment?">
        {() => <TimeTravel connection={connection} />}
      </DialogButton>
    </Group>
  );
  return (
    <>
      <Section title="Over time" action={actions}>
        <Overview of={{ connection }} />
      </Section>
      <Section title="Rights that it has never used">
        <Loaded query={useRead('audit_unused_rights', { connection }, { live: true })}>
          {({ rights }) => (
            <Text size="sm">
              {rights.length === 0
                ? 'It has used them all.'
                : `To ${rights.map(({ words }) => words).join('; to ')}.`}
            </Text>
          )}
        </Loaded>
      </Section>
    </>
  );
}
