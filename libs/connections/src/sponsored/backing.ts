import { seatsOf } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';
import type { Authority, TestMark } from '@stagedoor/kernel';
import { authorityOf, connectionIn, isDistrusted, NO_AUTHORITY, standing } from '../connection/authority';
import { keeps } from '../connection/connection';
import { handedOver, type Sponsored } from './sponsored';

/** Those in whose name a thing acts. */
export interface Backing {
  /** Each of them must allow each act. */
  readonly authorities: Authority[];
  readonly sponsors: string[];
  /** The person behind the latest sponsor, or the keeper. */
  readonly person: string;
}

/** What set a thing off. */
interface Cause {
  /** A connection that did so by hand, and so answers for it too. */
  readonly requester?: string | null;
  readonly test?: TestMark | null;
}

export async function backingOf(
  work: Work,
  id: string,
  stored: Sponsored,
  { requester = null, test }: Cause = {},
): Promise<Backing> {
  const { channel, keeper, sponsors: own, inheritedFrom } = await asHandedOver(work, id, stored);
  const authorities: Authority[] =
    own.length === 0 || inheritedFrom.length > 0 ? [{ seats: await seatsOf(work, keeper, [channel]) }] : [];
  for (const former of inheritedFrom) {
    if (await isDistrusted(work, former)) authorities.push(NO_AUTHORITY);
  }

  if (test?.connection && !(await standing(work, test.connection))) authorities.push(NO_AUTHORITY);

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
async function asHandedOver(work: Work, id: string, thing: Sponsored): Promise<Sponsored> {
  for (const sponsor of thing.sponsors) {
    const connection = await connectionIn(work, sponsor);
    if (keeps(connection, id)) return handedOver(thing, connection.owner);
  }
  return thing;
}
