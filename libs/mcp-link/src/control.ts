import { z } from 'zod';

export const PROBE = 'lumo:probe';
export const AUTHORIZE = 'lumo:authorize';
export const PORT_NAME = 'lumo:mcp';
export const CONTROL_VERSION = 1;

/** What the other side says is shown to the user, so it gets no line breaks, nothing that reorders text, and an end. */
function shown(most: number): z.ZodType<string> {
  return z.string().transform((text) =>
    text
      .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
      .trim()
      .slice(0, most),
  );
}

export const ControlRequest = z.object({
  channel: z.enum([PROBE, AUTHORIZE]),
  version: z.number(),
  /** For display alone. */
  client: z
    .object({ name: shown(80).optional(), version: shown(32).optional() })
    .optional()
    .catch(undefined),
});
export type ControlRequest = z.output<typeof ControlRequest>;

const Reason = z.object({ code: shown(64), message: shown(500) });

export const ControlReply = z.object({
  ok: z.boolean(),
  service: z.object({ namespace: shown(200), name: shown(80), version: shown(32) }).optional(),
  status: z
    .object({
      enabled: z.boolean(),
      authorized: z.boolean(),
      ready: z.boolean(),
      reason: Reason.optional(),
      pendingApproval: z.boolean().optional(),
    })
    .optional(),
  error: Reason.optional(),
});
export type ControlReply = z.output<typeof ControlReply>;
