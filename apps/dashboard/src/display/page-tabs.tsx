import { Stack, Tabs } from '@mantine/core';
import { useRouter, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';

interface Props {
  readonly tabs: readonly { value: string; label: string; content: ReactNode; hidden?: boolean }[];
  readonly pageOf: (tab: string) => string;
}

/** Tabs whose choice is in the address. */
export function PageTabs({ tabs, pageOf }: Props): ReactNode {
  const router = useRouter();
  const asked = useSearchParams().get('tab');
  const shown = tabs.filter(({ hidden }) => !hidden);
  return (
    <Tabs
      value={(shown.find(({ value }) => value === asked) ?? shown[0])?.value}
      onChange={(tab) => {
        router.replace(pageOf(tab ?? ''));
      }}
      variant="pills"
      keepMounted={false}
    >
      <Tabs.List style={{ gap: 4 }}>
        {shown.map(({ value, label }) => (
          <Tabs.Tab key={value} value={value} px={10}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {shown.map(({ value, content }) => (
        <Tabs.Panel key={value} value={value} pt="lg">
          <Stack gap="xl">{content}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
