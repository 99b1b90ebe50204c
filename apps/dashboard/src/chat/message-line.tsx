import { ActionIcon, Badge, Group, Menu, Modal, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { When } from '@stagedoor/kit/time';
import { IconDots } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import type { Item } from '../api/client';
import { useCommand } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { announceFailure } from '../display/failure';
import { PLATFORM_TITLES } from '../platforms/names';
import { Penalty } from './penalty';

export type Message = Item<'chat_read'>;

export const LEVEL_TITLES: Record<Message['level'], string> = {
  viewer: 'Viewer',
  subscriber: 'Subscriber',
  vip: 'VIP',
  moderator: 'Moderator',
  broadcaster: 'Broadcaster',
};

interface Props {
  readonly channel: Seat;
  readonly message: Message;
  /** What its platform can do, if that is known. */
  readonly supports: string[] | undefined;
  readonly onReply: (message: Message) => void;
}

export function MessageLine(props: Props): ReactNode {
  const { platform, at, level, ours, deleted, untrusted } = props.message;
  return (
    <Group role="listitem" wrap="nowrap" align="flex-start" justify="space-between" gap="xs" px="xs" py={6}>
      <div>
        <Group gap={6}>
          <Text size="sm" fw={600} component="bdi">
            {untrusted.name}
          </Text>
          {ours && <Badge size="sm">Sent from here</Badge>}
          {!ours && level !== 'viewer' && (
            <Badge size="sm" color="teal">
              {LEVEL_TITLES[level]}
            </Badge>
          )}
          {deleted && (
            <Badge size="sm" color="red">
              Deleted
            </Badge>
          )}
          <Text size="xs" c="dimmed">
            {PLATFORM_TITLES[platform]} · <When at={at} />
          </Text>
        </Group>
        <Text size="sm" dir="auto" td={deleted ? 'line-through' : undefined} style={{ overflow: 'hidden' }}>
          {untrusted.text}
        </Text>
      </div>
      <Choices {...props} />
    </Group>
  );
}

function Choices({ channel: { id: channel, rights }, message, supports, onReply }: Props): ReactNode {
  const [penalty, setPenalty] = useState<'timeout' | 'ban'>();
  const remove = useCommand('chat_delete');
  const { id, ours, deleted, untrusted } = message;
  const onDelete = (): void => {
    remove
      .mutateAsync({ channel, message: id })
      .then(() => notifications.show({ message: 'The message was deleted.' }), announceFailure);
  };
  const choices = [
    {
      label: 'Reply',
      ability: 'reply',
      may: rights.includes('chat:send') && !ours,
      act: () => {
        onReply(message);
      },
    },
    { label: 'Delete', ability: 'delete', may: rights.includes('chat:delete') && !deleted, act: onDelete },
    {
      label: 'Time out…',
      ability: 'timeout',
      may: rights.includes('chat:timeout') && !ours,
      act: () => {
        setPenalty('timeout');
      },
    },
    {
      label: 'Ban…',
      ability: 'ban',
      may: rights.includes('chat:ban') && !ours,
      act: () => {
        setPenalty('ban');
      },
    },
  ].filter(({ may, ability }) => may && (supports?.includes(ability) ?? true));
  const close = (): void => {
    setPenalty(undefined);
  };
  if (choices.length === 0) return null;
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Choices for the message by ${untrusted.name}`}
          >
            <IconDots size={16} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {choices.map(({ label, act }) => (
            <Menu.Item key={label} onClick={act}>
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {penalty && (
        <Modal
          opened
          onClose={close}
          title={penalty === 'ban' ? 'Ban this viewer?' : 'Time this viewer out?'}
        >
          <Penalty kind={penalty} channel={channel} message={message} onDone={close} />
        </Modal>
      )}
    </>
  );
}
