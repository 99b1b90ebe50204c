import { Id } from '@stagedoor/kernel';
import { z } from 'zod';
import { nodeType } from '../node-type';
import { runInTests } from '../settings';

export const runAutomation = nodeType({
  type: 'run_automation',
  title: 'Run an automation',
  summary:
    'Starts another automation as if by hand, and does not wait for it. Needs the rights of its nodes too.',
  settings: z.strictObject({ automation: Id, runInTests }),
  right: 'automations:execute',
  refersTo: ({ automation }) => ({ automation }),
  action: {
    operation: () => 'automation_start',
    input: ({ automation }) => ({ automation }),
    result: () => ({ detail: 'It was started.' }),
  },
});
