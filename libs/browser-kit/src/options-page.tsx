import { Container, Stack, Tabs } from '@mantine/core';
import { useHash } from '@mantine/hooks';
import { PageHeading } from '@stagedoor/kit/headings';
import type { ReactNode } from 'react';

interface Tab {
  readonly value: string;
  readonly label: string;
  readonly content: ReactNode;
}

/** The address's fragment names the tab. A tab that is left keeps what was typed into it. */
export function OptionsPage({ title, tabs }: { title: string; tabs: readonly [Tab, ...Tab[]] }): ReactNode {
  const [hash, setHash] = useHash({ getInitialValueInEffect: false });
  const open = tabs.find(({ value }) => `#${value}` === hash) ?? tabs[0];
  return (
    <Container component="main" size="md" py="xl">
      <Stack gap="lg">
        <PageHeading title={title} />
        <Tabs
          value={open.value}
          onChange={(value) => {
            setHash(value ?? '');
          }}
        >
          <Tabs.List mb="lg">
            {tabs.map(({ value, label }) => (
              <Tabs.Tab key={value} value={value}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {tabs.map(({ value, content }) => (
            <Tabs.Panel key={value} value={value}>
              {content}
            </Tabs.Panel>
          ))}
        </Tabs>
      </Stack>
    </Container>
  );
}
