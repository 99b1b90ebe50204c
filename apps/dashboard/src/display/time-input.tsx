import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly label: string;
  readonly description?: string;
  /** In ISO 8601. It is shown by this computer's clock. */
  readonly value: string | undefined;
  readonly onChange: (value: string | undefined) => void;
}

function localTime(time = ''): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime())
    ? ''
    : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function TimeInput({ value, onChange, ...labels }: Props): ReactNode {
  return (
    <TextInput
      {...labels}
      type="datetime-local"
      max="9999-12-31T23:59"
      // Left alone while it is typed in, as a year passes through 0002 and 0020 on its way.
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = localTime(value);
      }}
      onChange={({ target }) => {
        if (target.value === '' || target.value >= '1970')
          onChange(target.value === '' ? undefined : new Date(target.value).toISOString());
      }}
    />
  );
}
