import type { Input, Output } from '../api/client';

export type Offer = Output<'consent_get'>;

export type Choice = Omit<Input<'consent_allow'>, 'request'>;

/** Only the person's own eligible channels and Read, whatever the app asked for. */
export function firstChoice({ channels, groups }: Offer): Choice {
  return {
    groups: groups.filter(({ kind }) => kind === 'default').map(({ name }) => name),
    channels: channels
      .filter(({ own, obstacle }) => own && obstacle === null)
      .map(({ id }) => ({ id, write: false })),
  };
}

export function chosenKinds({ groups }: Offer, choice: Choice): Set<Offer['groups'][number]['kind']> {
  return new Set(groups.filter(({ name }) => choice.groups.includes(name)).map(({ kind }) => kind));
}
