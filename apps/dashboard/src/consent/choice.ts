import type { Input, Output } from '../api/client';
import { toggled } from '../display/toggled';

export type Offer = Output<'consent_get'>;
export type OfferedGroup = Offer['groups'][number];
export type Choice = Required<Omit<Input<'consent_allow'>, 'request'>>;

/** Only the person's own eligible channels and Read, whatever the app asked for. */
export function firstChoice({ channels, groups }: Offer): Choice {
  return {
    groups: groups.filter(({ kind }) => kind === 'default').map(({ name }) => name),
    channels: channels
      .filter(({ own, obstacle }) => own && obstacle === null)
      .map(({ id }) => ({ id, write: false })),
    replace: [],
    carryOver: true,
  };
}

/** A choice from before a round trip, less what is no longer on offer. */
export function stillOffered(choice: Choice, offer: Offer): Choice {
  return {
    ...choice,
    channels: choice.channels.filter(({ id }) => eligibleIn(offer).includes(id)),
    replace: choice.replace.filter((id) => offer.existing.some((connection) => connection.id === id)),
  };
}

export function eligibleIn({ channels }: Offer): string[] {
  return channels.filter(({ obstacle }) => obstacle === null).map(({ id }) => id);
}

export function writes({ kind }: OfferedGroup): boolean {
  return kind === 'write' || kind === 'high_risk';
}

/** Ticks or unticks channels. One that is newly ticked has writing off. */
export function withChannels(choice: Choice, ids: readonly string[], on: boolean): Choice {
  const ticked = toggled(
    choice.channels.map(({ id }) => id),
    ids,
    on,
  );
  return {
    ...choice,
    channels: ticked.map((id) => choice.channels.find((one) => one.id === id) ?? { id, write: false }),
  };
}

export function withWriting(choice: Choice, ids: readonly string[], write: boolean): Choice {
  return {
    ...choice,
    channels: choice.channels.map((one) => (ids.includes(one.id) ? { ...one, write } : one)),
  };
}

export function withSource(choice: Choice, channel: string, source: string, on: boolean): Choice {
  return {
    ...choice,
    channels: choice.channels.map((one) =>
      one.id === channel ? { ...one, sources: toggled(one.sources ?? [], [source], on) } : one,
    ),
  };
}

export function withGroups(choice: Choice, groups: readonly OfferedGroup[], on: boolean): Choice {
  return {
    ...choice,
    groups: toggled(
      choice.groups,
      groups.map(({ name }) => name),
      on,
    ),
  };
}

/** Unlike Select all, ticking a group that writes also switches writing on, where the channel is the person's own. */
export function withGroupByHand(choice: Choice, offer: Offer, group: OfferedGroup, on: boolean): Choice {
  const own = offer.channels.filter((channel) => channel.own).map(({ id }) => id);
  return withWriting(withGroups(choice, [group], on), on && writes(group) ? own : [], true);
}
