import { seatsOf } from '@stagedoor/accounts';
import { authorityOf, connections, keeps } from '@stagedoor/connections';
import type { Work } from '@stagedoor/journal';
import type { Authority } from '@stagedoor/kernel';
import { KIND, type Automation } from './automation';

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
  automation: Automation,
  requester: string | null = null,
): Promise<Backing> {
  const { channel, keeper } = automation;
  const inPerson = async (person: string): Promise<Authority> => ({
    seats: await seatsOf(work, person, [channel]),
  });

  const authorities = automation.sponsors.length === 0 ? [await inPerson(keeper)] : [];
  const sponsors: string[] = [];
  let person = keeper;
  for (const sponsor of new Set([...automation.sponsors, ...(requester === null ? [] : [requester])])) {
    const connection = await work.load(connections, sponsor);
    // What was kept is the person's from the instant of the disconnect, not only once the cascade says so.
    if (connection && keeps(connection, KIND, id)) {
      authorities.push(await inPerson(connection.owner));
      continue;
    }
    authorities.push(await authorityOf(work, sponsor, channel));
    sponsors.push(sponsor);
    person = connection?.owner ?? person;
  }
  return { authorities, sponsors, person };
}
