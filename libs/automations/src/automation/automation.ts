import { isOwn, sponsoredKind, type Sponsored } from '@stagedoor/connections';
import type { Need, Origin } from '@stagedoor/kernel';

/** Its content is its graph, encrypted. */
export const automations = sponsoredKind('Automation', 'automation');

export function needsToChange(automation: Sponsored, origin: Origin): Need[] {
  return isOwn(automation, origin)
    ? []
    : [{ right: 'automations:edit', neededBy: 'Changing someone else’s automation' }];
}
