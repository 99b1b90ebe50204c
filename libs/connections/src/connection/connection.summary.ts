import { seatsOf } from '@stagedoor/accounts';
import { CallAnswered, CallFailed, CallRefused, EffectStarted, type CallContext } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import {
  ALL_GROUPS,
  APPROVALS,
  GROUP_KINDS,
  GROUPS,
  obstacleToApps,
  Time,
  type Seat,
} from '@stagedoor/kernel';
import { z } from 'zod';
import { verifiedAs, verifiedListIn } from '../app/verified-list';
import { destinationOf } from '../consent/claims';
import { SourceDirectory, SourceOnOffer } from '../consent/source-directory';
import { Ending } from './connection.events';
import type { ConnectionRow } from './connection.view';

export const GroupSummary = z.object({
  name: z.enum(ALL_GROUPS),
  kind: z.enum(GROUP_KINDS),
  title: z.string(),
  summary: z.string(),
});

/** Who an app is, as far as anyone can tell. */
export const AppIdentity = z.object({
  appName: z.string().describe('The app’s own claim.'),
  verifiedAs: z.string().nullable().describe('The name under which the admin’s list knows it, if it does.'),
  returnsTo: z.string().describe('The host to which the consent sends the browser.'),
  local: z.boolean().describe('Whether that is a program on the person’s own computer.'),
});

export async function identityOf(
  work: Work,
  claim: { app: string; appName: string; redirect: string },
): Promise<z.input<typeof AppIdentity>> {
  return {
    appName: claim.appName,
    verifiedAs: verifiedAs(await verifiedListIn(work), claim),
    ...destinationOf(claim.redirect),
  };
}

export const ConnectionSummary = AppIdentity.extend({
  id: z.string(),
  groups: z.array(GroupSummary),
  highRisk: z.boolean(),
  paused: z.boolean(),
  approval: z.enum(APPROVALS).describe('Which of its calls wait for you.'),
  channels: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      write: z.boolean(),
      sources: z.array(SourceOnOffer.extend({ picked: z.boolean() })),
      obstacle: z.string().nullable().describe('Why the app cannot reach it now, if so.'),
    }),
  ),
  connectedAt: Time,
  lastUsedAt: Time.nullable(),
  expiresAt: Time.describe('The absolute end.'),
  endsAt: Time.describe('When it ended, or when it will unless the app refreshes its tokens.'),
  ending: Ending.nullable(),
  distrusted: z.boolean().describe('Whether it was disowned or its app blocked.'),
});

const CALLS = [CallAnswered, CallRefused, CallFailed, EffectStarted].map(({ type }) => type);

export async function summarise(
  row: Readonly<ConnectionRow>,
  { work, db, use }: CallContext,
): Promise<z.input<typeof ConnectionSummary>> {
  const selected = new Map(row.channels.map((channel) => [channel.id, channel]));
  const seats = await seatsOf(work, row.person, [...selected.keys()]);
  const [lastCall] = await db.query<{ at: Date }[]>(
    `SELECT at FROM activity WHERE connection = $1 AND actor ->> 'kind' = 'app' AND type = ANY($2)
       AND type <> 'EffectFinished' ORDER BY at DESC, seq DESC LIMIT 1`,
    [row.id, CALLS],
  );
  return {
    ...row,
    ...(await identityOf(work, row)),
    groups: row.groups.map((name) => ({ name, ...GROUPS[name] })),
    channels: await Promise.all(
      seats.map(async (seat) => {
        const { write = false, sources = [] } = selected.get(seat.channel) ?? {};
        const offered = await use(SourceDirectory).offeredIn(work, seat);
        return {
          id: seat.channel,
          name: seat.name,
          write,
          obstacle: obstacleInWords(seat),
          sources: offered.map((source) => ({ ...source, picked: sources.includes(source.id) })),
        };
      }),
    ),
    connectedAt: row.connectedAt.toISOString(),
    lastUsedAt: lastCall?.at.toISOString() ?? null,
    expiresAt: row.expiresAt.toISOString(),
    endsAt: row.endsAt.toISOString(),
  };
}

export function obstacleInWords(seat: Seat): string | null {
  const code = obstacleToApps(seat)?.code;
  if (code === undefined) return null;
  return code === 'feature_off'
    ? 'AI & MCP is switched off in this channel.'
    : `Your role, ${seat.role.title}, may not connect apps here.`;
}
