import { ChatText } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from './node-type';

export const chatSend = nodeType({
  type: 'chat_send',
  summary: 'Posts a message in the chat of every connected platform. Needs the right chat:send.',
  settings: z.strictObject({ text: ChatText }),
  right: 'chat:send',
  action: {
    operation: 'chat_send',
    input: ({ text }) => ({ text }),
    report: () => 'The message was posted.',
  },
});
