import { Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasCode, type Item } from '../api/client';
import { useCommand } from '../api/hooks';
import { announceFailure } from '../display/failure';
import { ConfirmIdentity } from '../session/confirm-identity';

interface Props {
  readonly connection: string;
  readonly channel: Item<'connection_list'>['channels'][number];
}

export function WriteSwitch({ connection, channel }: Props): ReactNode {
  const setWrite = useCommand('connection_set_write');
  const set = (write: boolean): void => {
    const onError = (error: Error): void => {
      if (!hasCode(error, 'confirmation_required')) announceFailure(error);
    };
    setWrite.mutate({ connection, channel: channel.id, write }, { onError });
  };
  return (
    <>
      <Switch
        label="Write & change"
        labelPosition="left"
        aria-label={`Write & change in ${channel.name}`}
        flex="none"
        checked={setWrite.isPending ? setWrite.variables.write : channel.write}
        onChange={({ currentTarget }) => {
          set(currentTarget.checked);
        }}
      />
      {hasCode(setWrite.error, 'confirmation_required') && (
        <ConfirmIdentity
          reason={`This app has high-risk rights, and will be able to use them in ${channel.name}.`}
          onCancel={setWrite.reset}
          onConfirmed={() => {
            set(true);
          }}
        />
      )}
    </>
  );
}
