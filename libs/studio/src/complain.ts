import { complainer } from '@stagedoor/journal';

export const complain = complainer('Studio');
