import { ActionIcon, Anchor, Flex, Group, Loader, Stack, Text, Title } from '@mantine/core';
import { useWatched } from '@stagedoor/browser-kit/use-watched';
import { Empty } from '@stagedoor/kit/empty';
import { IconHistory, IconPlus, IconSettings } from '@tabler/icons-react';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { Conversation } from '../chat/conversation';
import { modelSetting } from '../chat/model';
import type { Entry, Registry } from '../sources/registry';
import { nameOf, wordsFor } from '../sources/words';
import { Composer } from './composer';
import { History } from './history';
import { Messages } from './messages';

function openSettings(tab: string): void {
  void chrome.tabs.create({ url: `options.html#${tab}` });
}

/** A source that is switched on, and whose tools are missing all the same. */
function Trouble({ entry: { setting, source } }: { entry: Entry }): ReactNode {
  const status = useSyncExternalStore(source.status.subscribe, source.status.get);
  const { label, fix } = wordsFor(setting, status);
  return (
    setting.enabled &&
    fix !== undefined && (
      <Text size="xs" role="status">
        <bdi>{nameOf(setting, status)}</bdi>: {label}.{' '}
        <Anchor
          component="button"
          inherit
          underline="always"
          onClick={() => {
            openSettings('mcp');
          }}
        >
          Fix it
        </Anchor>
      </Text>
    )
  );
}

export function Panel({ registry }: { registry: Registry }): ReactNode {
  const [conversation, setConversation] = useState(() => new Conversation(registry));
  const [listing, setListing] = useState(false);
  const transcript = useSyncExternalStore(conversation.transcript.subscribe, conversation.transcript.get);
  const entries = useSyncExternalStore(registry.entries.subscribe, registry.entries.get);
  const lacksModel = useWatched(modelSetting)?.model === '';
  const running = transcript.length > 0 && transcript.at(-1)?.kind !== 'end';
  const open = async (id?: string): Promise<void> => {
    setConversation(await new Conversation(registry, id).load());
    setListing(false);
  };
  return (
    <Stack component="main" h="100vh" p="sm" gap="sm">
      <Group gap={4}>
        <Title order={1} size="h3" flex={1}>
          Stagedoor Agent
        </Title>
        <ActionIcon
          variant="default"
          aria-label="New conversation"
          disabled={running}
          onClick={() => void open()}
        >
          <IconPlus size={16} aria-hidden />
        </ActionIcon>
        <ActionIcon
          variant="default"
          aria-label="Conversations"
          aria-pressed={listing}
          disabled={running}
          onClick={() => {
            if (listing) void open(conversation.id);
            else setListing(true);
          }}
        >
          <IconHistory size={16} aria-hidden />
        </ActionIcon>
        <ActionIcon
          variant="default"
          aria-label="Settings"
          onClick={() => {
            openSettings(lacksModel ? 'model' : 'mcp');
          }}
        >
          <IconSettings size={16} aria-hidden />
        </ActionIcon>
      </Group>
      {/* Reversed, so that it stays scrolled to the newest. */}
      <Flex
        direction={listing ? 'column' : 'column-reverse'}
        flex={1}
        mih={0}
        tabIndex={0}
        role="log"
        aria-label="Conversation"
        style={{ overflowY: 'auto' }}
      >
        <Stack gap="sm" mb="auto" flex="none">
          {listing && <History onOpen={open} />}
          {!listing && transcript.length === 0 && (
            <Empty title={lacksModel ? 'Choose a model first' : 'What shall it do?'}>
              {lacksModel ? (
                <>
                  It works with your own key, or with a model on this computer.{' '}
                  <Anchor
                    component="button"
                    inherit
                    underline="always"
                    onClick={() => {
                      openSettings('model');
                    }}
                  >
                    Open the settings
                  </Anchor>
                </>
              ) : (
                'It can read your tabs, and what it reads goes to your model. It asks before it changes anything.'
              )}
            </Empty>
          )}
          {!listing && (
            <Messages
              transcript={transcript}
              onDecide={(decision) => {
                conversation.decide(decision);
              }}
            />
          )}
          {running && <Loader type="dots" size="sm" aria-hidden />}
        </Stack>
      </Flex>
      {entries.map((entry) => (
        <Trouble key={entry.setting.key} entry={entry} />
      ))}
      {!listing && <Composer conversation={conversation} running={running} />}
    </Stack>
  );
}
