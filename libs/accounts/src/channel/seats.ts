import type { Work } from '@stagedoor/journal';
import { channelNotFound, type Feature, type Seat } from '@stagedoor/kernel';
import { people } from '../person/person';
import { channels, featuresOn, roleOf, type Channel } from './channel';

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
  if ((await work.load(people, person))?.status !== 'active') return [];
  const seats: Seat[] = [];
  for (const id of named !== undefined && among.includes(named) ? [named] : among) {
    const channel = await work.load(channels, id);
    const role = channel && roleOf(channel, person);
    if (!role) continue;
    seats.push({
      channel: id,
      name: channel.name,
      role,
      features: featuresOn(channel),
      appsPaused: channel.appsPaused,
      since: channel.joinedAt.get(person) ?? work.now,
    });
  }
  return seats;
}

/** For what a channel takes in by itself, with nobody to ask the access rule about. */
export async function hasFeature(work: Work, id: string, feature: Feature): Promise<boolean> {
  const channel = await work.load(channels, id);
  return channel !== undefined && !channel.deleted && featuresOn(channel).includes(feature);
}

export async function channelIn(work: Work, id: string): Promise<Channel> {
  const channel = await work.load(channels, id);
  if (!channel || channel.deleted) throw channelNotFound(false);
  return channel;
}
