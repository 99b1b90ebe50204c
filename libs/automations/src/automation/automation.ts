import { isOwn, sponsoredKind, type Sponsored } from '@stagedoor/connections';
import { digestOf } from '@stagedoor/gate';
import type { Need, Origin } from '@stagedoor/kernel';

/** Its content is its graph, encrypted. */
export const automations = sponsoredKind('Automation', 'automation');

/** Changes with its name and its graph, and with nothing else. */
export function revisionOf({ name, content }: Pick<Sponsored, 'name' | 'content'>): string {
  return digestOf(JSON.stringify([name, content])).slice(0, 16);
}

export function needsToChange(automation: Sponsored, origin: Origin): Need[] {
  return isOwn(automation, origin)
    ? []
    : [{ right: 'automations:edit', neededBy: 'Changing someone else’s automation' }];
}
