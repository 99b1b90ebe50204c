import { seatsOf } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';
import { checkPause, type Authority, type TestMark } from '@stagedoor/kernel';
import { authorityOf, connectionIn, isDistrusted, NO_AUTHORITY } from '../connection/authority';
import { keeps } from '../connection/connection';
import { handedOver, type Sponsored } from './sponsored';

/** Those in whose name a thing acts. */
export interface Backing {
  /** Each of them must allow each act. */
  readonly authorities: Authority[];
  readonly sponsors: string[];
  /** Those on whose own role it runs. */
  readonly people: string[];
  /** The person behind the latest sponsor, or the keeper. */
  readonly person: string;
}

/** What set a thing off. */
interface Cause {
  /** Connections that did so, by hand or through another automation, and so answer for it too. */
  readonly requesters?: readonly string[];
  /** People on whose role the automations that did so run. */
  readonly people?: readonly string[];
  readonly test?: TestMark | null;
}

export async function backingOf(
  work: Work,
  id: string,
  stored: Sponsored,
  cause: Cause = {},
): Promise<Backing> {
  const { channel, keeper, sponsors: own, inheritedFrom } = await asHandedOver(work, id, stored);
  const requesters = [];
  for (const requester of cause.requesters ?? []) {
    if (!keeps(await connectionIn(work, requester), id)) requesters.push(requester);
  }
  const onRole = own.length === 0 || inheritedFrom.length > 0;
  const backing = await backingOfCause(work, channel, {
    test: cause.test,
    requesters: [...own, ...requesters],
    people: [...(cause.people ?? []), ...(onRole ? [keeper] : [])],
  });
  for (const former of inheritedFrom) {
    if (await isDistrusted(work, former)) backing.authorities.push(NO_AUTHORITY);
  }
  return backing;
}

/** For what has no sponsors of its own, and acts only in the name of those who set it off. */
export async function backingOfCause(
  work: Work,
  channel: string,
  { requesters = [], people = [], test }: Cause,
): Promise<Backing> {
  const authorities: Authority[] = [];
  for (const person of new Set(people)) authorities.push({ seats: await seatsOf(work, person, [channel]) });
  // An app's test needs none of the rights of what it sets off, but that ends, or holds still, with the app.
  const tester = test?.connection ? await authorityOf(work, test.connection, channel) : undefined;
  if (tester && (!tester.grant?.live || checkPause(tester, channel))) authorities.push(tester);
  const sponsors = [...new Set(requesters)];
  for (const sponsor of sponsors) authorities.push(await authorityOf(work, sponsor, channel));
  const latest = sponsors.at(-1);
  const person = latest === undefined ? people.at(-1) : (await connectionIn(work, latest)).owner;
  if (person === undefined) throw new Error('Nothing acts in nobody’s name.');
  return { authorities, sponsors, people: [...new Set(people)], person };
}

/** What was kept is the person's from the instant of the disconnect, not only once the cascade says so. */
async function asHandedOver(work: Work, id: string, thing: Sponsored): Promise<Sponsored> {
  for (const sponsor of thing.sponsors) {
    const connection = await connectionIn(work, sponsor);
    if (keeps(connection, id)) return handedOver(thing, connection.owner);
  }
  return thing;
}
