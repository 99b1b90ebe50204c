import { ChatText } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';

export const chatSend = nodeType({
  type: 'chat_send',
  title: 'Send chat',
  summary:
    'Posts a message where the viewer wrote or, in a run that chat did not start, on every connected platform.',
  settings: z.strictObject({
    text: ChatText,
    everywhere: z
      .boolean()
      .optional()
      .describe('Whether an answer to a viewer goes to the other platforms too.'),
  }),
  right: 'chat:send',
  templates: { text: 'chat' },
  action: {
    operation: () => 'chat_send',
    input: ({ text, everywhere }, { variables: { messageId, platform } }) => ({
      text,
      platform: messageId && (!everywhere || platform === 'practice') ? platform : undefined,
    }),
    result: () => ({ detail: 'The message was posted.' }),
  },
});
