import { useEffect, useState } from 'react';
import type { Watchable } from './stored';

/** The present value, once it has been read. */
export function useWatched<Value>(watchable: Watchable<Value>): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let newest = 0;
    const read = (): void => {
      const turn = ++newest;
      void watchable.read().then((found) => {
        if (turn === newest) setValue(found);
      });
    };
    read();
    return watchable.watch(read);
  }, [watchable]);
  return value;
}
