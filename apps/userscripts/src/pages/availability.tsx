import { Alert, Button, Stack } from '@mantine/core';
import type { Watchable } from '@stagedoor/browser-kit/stored';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import type { ReactNode } from 'react';
import { isAvailable, reconcile, UNAVAILABLE } from '../runtime/registrations';

/** Chrome does not say when the switch is flipped, so this looks each time the user comes back. */
const availability: Watchable<boolean> = {
  read: () => reconcile().then(isAvailable),
  watch(listener) {
    addEventListener('focus', listener);
    return () => {
      removeEventListener('focus', listener);
    };
  },
};

export function Availability(): ReactNode {
  const open = (): void => void chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` });
  return (
    useWatched(availability) === false && (
      <Alert color="orange" title="No script can run">
        <Stack gap="xs" align="flex-start">
          {UNAVAILABLE.message}
          <Button size="xs" variant="default" onClick={open}>
            Open that page
          </Button>
        </Stack>
      </Alert>
    )
  );
}
