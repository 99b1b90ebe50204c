import { ChatText } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const chatSend = nodeType({
  type: 'chat_send',
  title: 'Send chat',
  summary:
    'Posts a message where the viewer wrote or, in a run that chat did not start, on every connected platform.',
  settings: z.strictObject({ text: ChatText }),
  right: 'chat:send',
  templates: { text: 'chat' },
  action: {
    operation: () => 'chat_send',
    input: ({ text }, { variables: { messageId, platform } }) => ({ text, platform: messageId && platform }),
    result: () => ({ detail: 'The message was posted.' }),
  },
});
