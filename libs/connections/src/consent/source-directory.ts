import type { Work } from '@stagedoor/journal';
import type { Right, Seat } from '@stagedoor/kernel';
import { z } from 'zod';

export const SourceOnOffer = z.object({
  id: z.string(),
  namespace: z.string(),
  needsSignIn: z.boolean().describe('Whether you have yet to sign in to it.'),
});
export type SourceOnOffer = z.output<typeof SourceOnOffer> & {
  tools: { name: string; title: string; right: Right }[];
};

/** What consent has to know of sources. */
export abstract class SourceDirectory {
  /** Those that are switched on, as the acting person sees them. */
  abstract offeredIn(work: Work, seat: Seat): Promise<SourceOnOffer[]>;
  /** The tools that a source offers, as the work sees it. */
  abstract toolsOf(work: Work, source: string): Promise<{ name: string; right: Right }[]>;
  /** Throws unless each is one of the channel's. */
  abstract require(work: Work, channel: string, sources: readonly string[]): Promise<void>;
}
