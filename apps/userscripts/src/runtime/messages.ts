import { z } from 'zod';

/** Who is speaking. Only the script's own text has its revision. */
const from = { id: z.string(), revision: z.string() };

/** What a running script may send to the worker. */
export const ScriptMessage = z.discriminatedUnion('kind', [
  z.object({ ...from, kind: z.literal('ran') }),
  z.object({ ...from, kind: z.literal('failed'), message: z.string() }),
  z.object({ ...from, kind: z.literal('values') }),
  z.object({
    ...from,
    kind: z.literal('keep'),
    changes: z.array(z.tuple([z.string(), z.string().nullable()])),
  }),
  z.object({
    ...from,
    kind: z.literal('request'),
    url: z.string(),
    method: z.string(),
    headers: z.array(z.tuple([z.string(), z.string()])),
    base64: z.string().optional(),
    anonymous: z.boolean(),
  }),
]);
export type ScriptMessage = z.output<typeof ScriptMessage>;

export interface Fetched {
  readonly status: number;
  readonly statusText: string;
  readonly finalUrl: string;
  readonly headers: [string, string][];
  readonly base64: string;
}

/** Rejects with the worker's reason. */
export type Send = (
  message: { kind: ScriptMessage['kind'] } & Record<string, unknown>,
  signal?: AbortSignal,
) => Promise<unknown>;
