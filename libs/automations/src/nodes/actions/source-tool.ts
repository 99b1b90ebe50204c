import { SourceTools } from '@stagedoor/connections';
import { printable } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';
import { Data, runInTests } from '../settings';

export const sourceTool = nodeType({
  type: 'source_tool',
  title: 'Call a source’s tool',
  summary:
    'Calls a tool of one of the channel’s sources, and gives the text of its result. Needs the right of the tool’s class, and the source.',
  settings: z.strictObject({
    tool: z.string().trim().min(1).max(128).describe('With its namespace, such as demo_echo.'),
    arguments: Data.optional(),
    runInTests,
  }),
  templates: { arguments: 'data' },
  gives: ['text'],
  refersTo: ({ tool }) => ({ tool }),
  action: {
    input: ({ tool, arguments: input }) => ({ tool, arguments: input }),
    // Whoever saved it last chose the call, so it is their sign-in that is used.
    send: async ({ tool, arguments: input = {} }, { use, caller, keeper, scope }) => ({
      text: await use(SourceTools).call({ tool, input, party: `${scope} ${keeper}`, person: keeper }, caller),
    }),
    result: ({ text }) => ({ detail: 'The tool answered.', gives: { text: printable(String(text)) } }),
  },
});
