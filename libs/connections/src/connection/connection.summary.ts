import { seatsOf } from '@stagedoor/accounts';
import { CallAnswered, CallFailed, CallRefused, EffectStarted, type CallContext } from '@stagedoor/gate';
import { ALL_GROUPS, GROUP_KINDS, GROUPS, Time } from '@stagedoor/kernel';
import { z } from 'zod';
import { EXPIRY_REASONS, REVOCATION_REASONS } from './connection.events';
import type { ConnectionRow } from './connection.view';

export const GroupSummary = z.object({
  name: z.enum(ALL_GROUPS),
  kind: z.enum(GROUP_KINDS),
  title: z.string(),
  summary: z.string(),
});

export const ConnectionSummary = z.object({
  id: z.string(),
  appName: z.string().describe('The app’s own claim.'),
  returnsTo: z.string().describe('The host to which the consent sent the browser.'),
  groups: z.array(GroupSummary),
  highRisk: z.boolean(),
  channels: z.array(z.object({ id: z.string(), name: z.string(), write: z.boolean() })),
  connectedAt: Time,
  lastUsedAt: Time.nullable(),
  expiresAt: Time.describe('The absolute end.'),
  endsAt: Time.describe('When it ended, or when it will unless the app refreshes its tokens.'),
  ending: z.enum([...REVOCATION_REASONS, ...EXPIRY_REASONS]).nullable(),
});

const CALLS = [CallAnswered, CallRefused, CallFailed, EffectStarted].map(({ type }) => type);

export async function summarise(
  row: ConnectionRow,
  { work, db }: CallContext,
): Promise<z.input<typeof ConnectionSummary>> {
  const writable = new Map(row.channels.map(({ id, write }) => [id, write]));
  const seats = await seatsOf(work, row.person, [...writable.keys()]);
  const [lastCall] = await db.query<{ at: Date }[]>(
    `SELECT at FROM activity WHERE connection = $1 AND actor ->> 'kind' = 'app' AND type = ANY($2)
      ORDER BY seq DESC LIMIT 1`,
    [row.id, CALLS],
  );
  return {
    id: row.id,
    appName: row.appName,
    returnsTo: row.returnsTo,
    groups: row.groups.map((name) => ({ name, ...GROUPS[name] })),
    highRisk: row.highRisk,
    channels: seats.map(({ channel, name }) => ({
      id: channel,
      name,
      write: writable.get(channel) === true,
    })),
    connectedAt: row.connectedAt.toISOString(),
    lastUsedAt: lastCall?.at.toISOString() ?? null,
    expiresAt: row.expiresAt.toISOString(),
    endsAt: row.endsAt.toISOString(),
    ending: row.ending,
  };
}
