import { Anchor, Stack } from '@mantine/core';
import { pages } from '@stagedoor/kernel/pages';
import { Empty } from '@stagedoor/kit/empty';
import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { useWholeList } from '../api/hooks';
import { Loaded } from '../display/loaded';

/** A page of the channel whose id is in one parameter of the address. */
export function ChannelPage({
  parameter,
  children,
}: {
  parameter: string;
  children: (channel: Item<'channel_list'>) => ReactNode;
}): ReactNode {
  const id = useSearchParams().get(parameter);
  return (
    <Stack gap="lg">
      <Loaded query={useWholeList('channel_list', {})}>
        {(channels) => {
          const channel = channels.find((one) => one.id === id);
          return channel ? children(channel) : <NoSuchChannel />;
        }}
      </Loaded>
    </Stack>
  );
}

export function BackTo({
  channel: { id, name },
  tab,
}: {
  channel: Item<'channel_list'>;
  tab: string;
}): ReactNode {
  return (
    <Anchor component={Link} href={pages.channel(id, tab)} inherit>
      ‹ {name}
    </Anchor>
  );
}

function NoSuchChannel(): ReactNode {
  return (
    <Empty title="You are not a member of this channel">
      <Anchor component={Link} href={pages.home} inherit>
        See your channels
      </Anchor>
    </Empty>
  );
}
