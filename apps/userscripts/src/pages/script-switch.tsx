import { Switch } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import type { ChangeEvent, ReactNode } from 'react';
import { switchScripts } from '../library/library';
import type { Script } from '../script/script';

export function ScriptSwitch({ script: { id, header, enabled } }: { script: Script }): ReactNode {
  return (
    <Switch
      aria-label={`Run ${header.name}`}
      checked={enabled}
      onChange={attempt(({ target }: ChangeEvent<HTMLInputElement>) => switchScripts([id], target.checked))}
    />
  );
}
