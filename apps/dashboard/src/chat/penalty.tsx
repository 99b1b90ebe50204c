import { NativeSelect, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Claim } from '@stagedoor/kit/claim';
import { duration } from '@stagedoor/kit/time';
import type { ReactNode } from 'react';
import type { Item } from '../api/client';
import { Field } from '../display/fields';
import { OperationForm } from '../display/operation-form';
import { PLATFORM_TITLES } from '../platforms/names';

const SPANS = [10, 60, 600, 3600, 86_400, 604_800].map((seconds) => ({
  value: String(seconds),
  label: duration(seconds),
}));

interface Props {
  readonly kind: 'timeout' | 'ban';
  readonly channel: string;
  readonly message: Item<'chat_read'>;
  readonly onDone: () => void;
}

export function Penalty({
  kind,
  channel,
  message: { id: message, platform, untrusted },
  onDone,
}: Props): ReactNode {
  const bans = kind === 'ban';
  return (
    <OperationForm
      operation={`chat_${kind}`}
      input={(field) => ({
        channel,
        message,
        reason: field('reason').trim() || undefined,
        ...(!bans && { seconds: Number(field('seconds')) }),
      })}
      submit={bans ? 'Ban' : 'Time out'}
      onDone={() => {
        notifications.show({ message: `“${untrusted.name}” is ${bans ? 'banned' : 'timed out'}.` });
        onDone();
      }}
    >
      <Text size="sm">
        <Claim>{untrusted.name}</Claim> will not be able to write in the {PLATFORM_TITLES[platform]} chat{' '}
        {bans ? 'until someone unbans them' : 'for a while'}.
      </Text>
      {!bans && <NativeSelect name="seconds" label="For" data={SPANS} defaultValue="600" />}
      <Field name="reason" label="Reason" description="Optional." required={false} />
    </OperationForm>
  );
}
