import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';

interface FormProps {
  /** Gets a function that reads a field by its name. */
  readonly onSubmit: (field: (name: string) => string) => void;
  readonly children: ReactNode;
}

export function Form({ onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through a dialog's portal, to any form that the dialog was opened from.
        event.stopPropagation();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => (data.get(name) as string | null) ?? '');
      }}
    >
      <Stack>{children}</Stack>
    </form>
  );
}
