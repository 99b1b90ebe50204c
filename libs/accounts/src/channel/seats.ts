import type { Work } from '@stagedoor/journal';
import { ROLES, type Seat } from '@stagedoor/kernel';
import { people } from '../person/person';
import { channels } from './channel';

/**
 * A person's seats among some channels, fenced on the person and on those channels.
 * If `named` is the id of one of them, the others are left out.
 */
export async function seatsOf(
  work: Work,
  person: string,
  among: readonly string[],
  named?: string,
): Promise<Seat[]> {
  if (!(await work.load(people, person))) return [];
  const seats: Seat[] = [];
  for (const id of named !== undefined && among.includes(named) ? [named] : among) {
    const channel = await work.load(channels, id);
    const role = channel?.members[person];
    if (role) seats.push({ channel: id, name: channel.name, role: ROLES[role], features: channel.features });
  }
  return seats;
}
