import { Button, Group, Textarea } from '@mantine/core';
import { attempt } from '@stagedoor/browser-kit/attempt';
import { useState, type ReactNode } from 'react';
import type { Conversation } from '../chat/conversation';

export function Composer({
  conversation,
  running,
}: {
  conversation: Conversation;
  running: boolean;
}): ReactNode {
  const [text, setText] = useState('');
  const send = attempt(async () => {
    if (running || text.trim() === '') return;
    setText('');
    await conversation.send(text.trim()).catch((error: unknown) => {
      setText(text);
      throw error;
    });
  });
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      <Textarea
        aria-label="Message"
        placeholder="Ask, or say what to do"
        autosize
        maxRows={8}
        flex={1}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      {running ? (
        <Button
          color="red"
          onClick={() => {
            conversation.stop();
          }}
        >
          Stop
        </Button>
      ) : (
        <Button onClick={send}>Send</Button>
      )}
    </Group>
  );
}
