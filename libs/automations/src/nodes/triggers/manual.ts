import { Nothing } from '@stagedoor/kernel';
import { nodeType } from '../node-type';

export const manual = nodeType({
  type: 'manual',
  title: 'By hand',
  summary: 'Starts a run when someone, or another automation, runs this one.',
  settings: Nothing,
  trigger: {},
});
