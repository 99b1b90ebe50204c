import { seatsOf } from '@stagedoor/accounts';
import { authorityOf, connectionIn, isDistrusted, keeps, NO_AUTHORITY } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import type { Authority } from '@stagedoor/kernel';
import { handedOver, type Automation } from './automation';

/** Those in whose name an automation acts. */
export interface Backing {
  /** Each of them must allow each node. */
  readonly authorities: Authority[];
  readonly sponsors: string[];
  /** The person behind the latest sponsor, or the keeper. */
  readonly person: string;
}

/** `requester` is a connection that started the run by hand, and so answers for it too. */
export async function backingOf(
  work: Work,
  id: string,
  stored: Automation,
  requester: string | null = null,
): Promise<Backing> {
  const { channel, keeper, sponsors: own, inheritedFrom } = await asHandedOver(work, id, stored);
  const authorities: Authority[] =
    own.length === 0 || inheritedFrom.length > 0 ? [{ seats: await seatsOf(work, keeper, [channel]) }] : [];
  for (const former of inheritedFrom) {
    if (await isDistrusted(work, former)) authorities.push(NO_AUTHORITY);
  }

  const answers = requester !== null && !keeps(await connectionIn(work, requester), id);
  const sponsors = [...new Set([...own, ...(answers ? [requester] : [])])];
  for (const sponsor of sponsors) authorities.push(await authorityOf(work, sponsor, channel));
  const latest = sponsors.at(-1);
  return {
    authorities,
    sponsors,
    person: latest === undefined ? keeper : (await connectionIn(work, latest)).owner,
  };
}

/** What was kept is the person's from the instant of the disconnect, not only once the cascade says so. */
async function asHandedOver(work: Work, id: string, automation: Automation): Promise<Automation> {
  for (const sponsor of automation.sponsors) {
    const connection = await connectionIn(work, sponsor);
    if (keeps(connection, id)) return handedOver(automation, connection.owner);
  }
  return automation;
}
