import { Button, Menu, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconPlayerPause, IconPlayerPlay } from '@tabler/icons-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand, useWholeList } from '../api/hooks';
import { announceFailure } from '../display/failure';

type Seat = Item<'channel_list'>;

const deedIn = ({ name, appsPaused }: Seat): string =>
  `${appsPaused ? 'Resume' : 'Pause'} all apps in ${name}`;

/** For the channel in view, or the only one that the person runs. With several elsewhere, it asks which. */
export function PauseButton(): ReactNode {
  const { data = [] } = useWholeList('channel_list', {}, { live: true });
  const parameters = useSearchParams();
  const [pause, resume] = [useCommand('channel_apps_pause'), useCommand('channel_apps_resume')];
  const managed = data.filter(({ rights }) => rights.includes('apps:manage'));
  const only =
    managed.find(({ id }) => id === (parameters.get('channel') ?? parameters.get('id'))) ??
    (managed.length === 1 ? managed[0] : undefined);
  if (managed.length === 0) return null;

  const toggle = ({ id, name, appsPaused }: Seat): void => {
    const message = appsPaused
      ? `Apps in ${name} go on.`
      : `All apps in ${name} are paused, with all that they left running.`;
    (appsPaused ? resume : pause).mutate(
      { channel: id },
      { onSuccess: () => notifications.show({ message }), onError: announceFailure },
    );
  };
  const paused = (only ? [only] : managed).some(({ appsPaused }) => appsPaused);
  const Symbol = paused ? IconPlayerPlay : IconPlayerPause;
  const button = (
    <Button
      variant={paused ? 'light' : 'default'}
      color="orange"
      size="compact-sm"
      loading={pause.isPending || resume.isPending}
      aria-label={only ? deedIn(only) : 'Pause or resume apps'}
      onClick={
        only &&
        (() => {
          toggle(only);
        })
      }
    >
      <Symbol size={16} aria-hidden />
      <Text span inherit ml={6} visibleFrom="xs">
        {paused ? 'Resume all apps' : 'Pause all apps'}
      </Text>
    </Button>
  );
  return only ? (
    button
  ) : (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>{button}</Menu.Target>
      <Menu.Dropdown>
        {managed.map((seat) => (
          <Menu.Item
            key={seat.id}
            onClick={() => {
              toggle(seat);
            }}
          >
            {deedIn(seat)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
