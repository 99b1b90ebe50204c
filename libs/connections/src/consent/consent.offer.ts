import type { AnyOperation, Catalogue } from '@stagedoor/gate';
import { ALL_GROUPS, checkAccess, GROUPS, ROLES, type Refusal, type Seat } from '@stagedoor/kernel';
import { z } from 'zod';
import { LIFETIMES } from '../connection/connection';
import { GroupSummary } from '../connection/connection.summary';
import type { ConsentRequest } from './consent-requests';

const Tool = z.object({ name: z.string(), title: z.string() });

const Lifetime = z.object({ days: z.int(), idleDays: z.int() });

export const ConsentOffer = z.object({
  appName: z.string().describe('The app’s own claim.'),
  returnsTo: z.string(),
  local: z.boolean().describe('Whether it returns to a program on the person’s own computer.'),
  channels: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      role: z.string(),
      own: z.boolean(),
      obstacle: z.string().nullable().describe('Why no app may be connected to it, if so.'),
    }),
  ),
  groups: z.array(GroupSummary.extend({ requested: z.boolean(), tools: z.array(Tool) })),
  alwaysTools: z.array(Tool).describe('The tools that every connection has.'),
  lifetimes: z.object({ ordinary: Lifetime, highRisk: Lifetime }),
});

/** Why a person may connect no app to a channel: the access rule, asked on behalf of the least possible grant. */
export function obstacleIn(seat: Seat): Refusal | undefined {
  const { channel } = seat;
  const grant = { live: true, rights: [], channels: [{ id: channel, write: false }] };
  return checkAccess({ seats: [seat], grant }, { channel, needs: [], writes: false });
}

/** What the consent page shows. A group that unlocks no tool is left out. */
export function offer(
  request: ConsentRequest,
  seats: readonly Seat[],
  catalogue: Catalogue,
): z.input<typeof ConsentOffer> {
  const tools = catalogue.openTo('app');
  const unlockedBy = (rights: readonly string[]): AnyOperation[] =>
    tools.filter(({ guard }) => guard !== 'no-channel' && rights.includes(guard.permission));
  return {
    ...request,
    channels: seats
      .map((seat) => ({
        id: seat.channel,
        name: seat.name,
        role: seat.role.title,
        own: seat.role === ROLES.owner,
        obstacle: obstacleIn(seat)?.message ?? null,
      }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    groups: ALL_GROUPS.map((name) => ({
      ...GROUPS[name],
      name,
      requested: request.scopes.includes(name),
      tools: unlockedBy(GROUPS[name].rights),
    })).filter((group) => group.tools.length > 0),
    alwaysTools: tools.filter(({ guard }) => guard === 'no-channel'),
    lifetimes: LIFETIMES,
  };
}
