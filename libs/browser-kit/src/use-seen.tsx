import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';

/** False for a moment after it appears: a question can come up under a click that was meant for something else. */
export function useSeen(): boolean {
  const [seen, setSeen] = useState(false);
  useTimeout(
    () => {
      setSeen(true);
    },
    600,
    { autoInvoke: true },
  );
  return seen;
}
