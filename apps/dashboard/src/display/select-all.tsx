import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly what: string;
  /** For each choice that can be selected, whether it is. */
  readonly ticks: readonly boolean[];
  readonly onChange: (on: boolean) => void;
}

export function SelectAll({ what, ticks, onChange }: Props): ReactNode {
  if (ticks.length < 2) return null;
  const button = (label: string, on: boolean): ReactNode => (
    <Button
      variant="subtle"
      size="compact-xs"
      aria-label={`${label} ${what}`}
      onClick={() => {
        onChange(on);
      }}
    >
      {label}
    </Button>
  );
  return (
    <Group gap={4}>
      {button('Select all', true)}
      {button('Deselect all', false)}
    </Group>
  );
}
