import { Nothing } from '@stagedoor/kernel';
import { nodeType } from './node-type';

export const manual = nodeType({
  type: 'manual',
  summary: 'Trigger: starts a run when automation_run is called.',
  settings: Nothing,
  trigger: true,
});
