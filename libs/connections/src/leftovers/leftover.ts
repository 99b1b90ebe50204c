import type { Work } from '@stagedoor/journal';
import type { Authority, Paging, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';

export const Leftover = z.object({
  id: z.string(),
  kind: z.string().describe('`automation`, `bot-rule`, `overlay-url` or `extension`.'),
  name: z.string(),
  of: z.enum(['overlay', 'widget']).optional().describe('What a URL shows.'),
  channel: z.string(),
  state: z
    .enum(['on', 'off', 'stopped', 'kept', 'carried', 'resumed', 'standing', 'cleared'])
    .describe(
      'What acts by itself is `on` or `off` until the connection ends. Then it is `stopped`, `kept` by the person or `carried` over to a new connection, and `resumed` once a stopped one is on again. A URL or an extension is `standing` until it is `cleared`: rotated, or uninstalled.',
    ),
});
export type Leftover = z.output<typeof Leftover>;

export function isRunningKind({ state }: Leftover): boolean {
  return state !== 'standing' && state !== 'cleared';
}

/** One kind of thing that an app can leave behind. */
export interface LeftoverKind {
  /** Newest first, with one more than the page's limit if there are more. */
  list(connection: string, page: Paging): Promise<Leftover[]>;
  /** Moves it from one connection to the acting one, which replaces that. */
  carryOver(work: Work, id: string, from: string): Promise<void>;
  /** Does what the connection's end means for each of its things. Safe to repeat. */
  release?(connection: string): Promise<void>;
}

/** What acts by itself, and so stops with the connection unless the person keeps it. */
export interface RunningKind extends LeftoverKind {
  /** Why the thing could not act on this authority, if so. */
  obstacle(work: Work, id: string, authority: Authority): Promise<Refusal | undefined>;

  /** Why the acting person may not make it their own, if so. */
  obstacleToAdopting(work: Work, id: string, authority: Authority): Promise<Refusal | undefined>;
  /** Makes it the acting person's own, and switches it on if a cascade stopped it. */
  adopt(work: Work, id: string): Promise<void>;
}

/** What does nothing by itself, and so stays until a person clears it away. */
export interface StandingKind extends LeftoverKind {
  obstacleToClearing(work: Work, leftover: Leftover, authority: Authority): Promise<Refusal | undefined>;
  clear(work: Work, id: string): Promise<void>;
}
