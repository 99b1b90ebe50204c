import { Id } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';
import { Key } from '../settings';

export const extensionFunction = nodeType({
  type: 'extension_function',
  title: 'Run an extension’s function',
  summary: 'Starts a server function of an installed extension. No app can have the right to.',
  settings: z.strictObject({ extension: Id, function: Key }),
  right: 'extensions:run',
  action: {
    operation: () => 'extension_run',
    input: (settings) => settings,
    result: () => ({ detail: 'It was started.' }),
  },
});
