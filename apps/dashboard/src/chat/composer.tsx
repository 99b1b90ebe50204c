import { Button, CloseButton, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { Claim } from '@stagedoor/kit/claim';
import type { ReactNode } from 'react';
import { useCommand } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { Failure } from '../display/failure';
import { Form } from '../display/form';
import { PLATFORM_TITLES, type Platform } from '../platforms/names';
import { LEVEL_TITLES, type Message } from './message-line';

const LEVELS = ['viewer', 'subscriber', 'vip', 'moderator'] as const;

interface Props {
  readonly channel: Seat;
  readonly platforms: Platform[];
  readonly replyTo: Message | undefined;
  readonly onReplied: () => void;
}

export function Composer({
  channel: { id: channel, rights },
  platforms,
  replyTo,
  onReplied,
}: Props): ReactNode {
  const [text, setText] = useInputState('');
  const [voice, setVoice] = useInputState<Platform | 'everywhere' | 'viewer'>('everywhere');
  const [viewer, setViewer] = useInputState('Viewer');
  const [level, setLevel] = useInputState<(typeof LEVELS)[number]>('viewer');
  const commands = {
    reply: useCommand('chat_reply'),
    practise: useCommand('practice_say'),
    send: useCommand('chat_send'),
  };
  const practises = !replyTo && voice === 'viewer';
  const { error, isPending } = commands[replyTo ? 'reply' : practises ? 'practise' : 'send'];

  const submit = async (): Promise<void> => {
    if (replyTo) await commands.reply.mutateAsync({ channel, text, message: replyTo.id }).then(onReplied);
    else if (voice === 'viewer') await commands.practise.mutateAsync({ channel, text, viewer, level });
    else
      await commands.send.mutateAsync({
        channel,
        text,
        platform: voice === 'everywhere' ? undefined : voice,
      });
    setText('');
  };
  const voices = [
    {
      value: 'everywhere',
      label: platforms.length > 0 ? 'The channel, everywhere' : 'The channel, in practice',
    },
    ...(platforms.length > 1
      ? platforms.map((value) => ({ value, label: `The channel, on ${PLATFORM_TITLES[value]}` }))
      : []),
    { value: 'viewer', label: 'A practice viewer' },
  ];
  const levels = LEVELS.filter((one) => one !== 'moderator' || rights.includes('chat:ban'));
  return (
    <Form
      onSubmit={() => {
        if (!isPending) submit().catch(() => undefined);
      }}
    >
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex={1}
          aria-label="Message"
          placeholder="Write a message"
          autoComplete="off"
          required
          value={text}
          onChange={setText}
        />
        <Button type="submit" loading={isPending}>
          Send
        </Button>
      </Group>
      <Failure error={error} />
      {replyTo ? (
        <Group gap={4}>
          <Text size="sm">
            Replying to <Claim>{replyTo.untrusted.name}</Claim>
          </Text>
          <CloseButton aria-label="Stop replying" onClick={onReplied} />
        </Group>
      ) : (
        <Group gap="xs">
          <NativeSelect size="xs" label="Write as" data={voices} value={voice} onChange={setVoice} />
          {practises && (
            <>
              <TextInput size="xs" label="Name" value={viewer} onChange={setViewer} />
              <NativeSelect
                size="xs"
                label="Level"
                data={levels.map((value) => ({ value, label: LEVEL_TITLES[value] }))}
                value={level}
                onChange={setLevel}
              />
            </>
          )}
        </Group>
      )}
    </Form>
  );
}
