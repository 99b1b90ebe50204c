import { notFound, type Decision, type Envelope, type Event } from '@stagedoor/kernel';
import type { Sponsored, SponsoredKind } from './sponsored';

export type Rule = Decision<Sponsored, Event>;

export function create({ record }: SponsoredKind, name: string, content: string): Rule {
  return () => [record.Created({ name, content })];
}

export function change(kind: SponsoredKind, { name, content }: { name?: string; content?: string }): Rule {
  return existing(kind, (thing) => {
    const changed = {
      ...(name !== undefined && name !== thing.name && { name }),
      ...(content !== undefined && content !== thing.content && { content }),
    };
    return Object.keys(changed).length > 0 ? [kind.record.Changed(changed)] : [];
  });
}

export function setEnabled(kind: SponsoredKind, enabled: boolean): Rule {
  return existing(kind, (thing) => (thing.enabled === enabled ? [] : [kind.record.Switched({ enabled })]));
}

export function remove(kind: SponsoredKind): Rule {
  return existing(kind, () => [kind.record.Deleted({})]);
}

/** “Keep as mine” and, for one that a cascade stopped, “Switch on as mine”. */
export function keep(kind: SponsoredKind): Rule {
  return existing(kind, ({ sponsors, inheritedFrom, keeper, stoppedWith }, { person }) => [
    ...(sponsors.length + inheritedFrom.length > 0 || keeper !== person ? [kind.record.Kept({})] : []),
    ...(stoppedWith === null ? [] : [kind.record.Switched({ enabled: true })]),
  ]);
}

export function carryOver({ record }: SponsoredKind, sponsor: string): Rule {
  return (thing) => (thing?.sponsors.includes(sponsor) ? [record.CarriedOver({ sponsor })] : []);
}

/** What the end of a sponsor's connection does. Doing it again does nothing. */
export function release(
  { record }: SponsoredKind,
  sponsor: string,
  { kept, distrusted }: { kept: boolean; distrusted: boolean },
): Rule {
  return (thing) => {
    if (thing?.sponsors.includes(sponsor)) return [(kept ? record.HandedOver : record.ShutDown)({ sponsor })];
    return distrusted && thing?.inheritedFrom.includes(sponsor) ? [record.ShutDown({ sponsor })] : [];
  };
}

function existing({ noun }: SponsoredKind, decide: (thing: Sponsored, envelope: Envelope) => Event[]): Rule {
  return (thing, envelope) => {
    if (!thing || thing.deleted) throw notFound(noun);
    return decide(thing, envelope);
  };
}
