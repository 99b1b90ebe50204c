import { Card, Group, TextInput } from '@mantine/core';
import { useDebouncedValue, useInputState } from '@mantine/hooks';
import { Empty } from '@stagedoor/kit/empty';
import { Section } from '@stagedoor/kit/headings';
import { IconSearch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useList, useWholeList } from '../api/hooks';
import type { Seat } from '../channels/channel';
import { DialogButton } from '../display/dialog-button';
import { Listed } from '../display/loaded';
import { BanList } from './ban-list';
import { Composer } from './composer';
import { MessageLine, type Message } from './message-line';

export function Chat({ channel }: { channel: Seat }): ReactNode {
  const { id, rights } = channel;
  const [typed, setTyped] = useInputState('');
  const [wanted] = useDebouncedValue(typed.trim(), 300);
  const [replyTo, setReplyTo] = useState<Message>();
  const links = useWholeList('channel_connections', { channel: id }).data ?? [];
  const platforms = links.map(({ platform }) => platform);

  const filter = /^@\S+$/.test(wanted) ? { viewer: wanted } : { text: wanted };
  const messages = useList(
    wanted === '' ? 'chat_read' : 'chat_search',
    { channel: id, ...(wanted !== '' && filter) },
    { live: true },
  );
  const empty =
    wanted === '' ? (
      <Empty title="Nobody has written yet">
        Connect a platform, or write below as a practice viewer to try the bot and moderation.
      </Empty>
    ) : (
      <Empty title="Nothing was found">Try fewer words, or @ and a viewer’s whole name.</Empty>
    );
  const tools = (
    <Group gap="xs">
      <TextInput
        size="xs"
        type="search"
        aria-label="Search chat"
        placeholder="Words, or @name"
        leftSection={<IconSearch size={14} aria-hidden />}
        value={typed}
        onChange={setTyped}
      />
      {rights.includes('chat:ban') && (
        <DialogButton label="Bans">
          {() => <BanList channel={id} platforms={[...platforms, 'practice']} />}
        </DialogButton>
      )}
    </Group>
  );
  return (
    <Section title="Chat" action={tools}>
      <Card p="sm" className="chat" tabIndex={0} role="region" aria-label="Messages">
        <Listed list={messages} empty={empty}>
          {(rows) => (
            <div role="list">
              {rows.toReversed().map((message) => (
                <MessageLine
                  key={message.id}
                  channel={channel}
                  message={message}
                  supports={links.find(({ platform }) => platform === message.platform)?.supports}
                  onReply={setReplyTo}
                />
              ))}
            </div>
          )}
        </Listed>
      </Card>
      {rights.includes('chat:send') && (
        <Composer
          channel={channel}
          platforms={platforms}
          replyTo={replyTo}
          onReplied={() => {
            setReplyTo(undefined);
          }}
        />
      )}
    </Section>
  );
}
