import type { Decider, Envelope, Origin } from '@stagedoor/kernel';
import { eventsFor, type SponsoredEvent, type SponsoredEvents } from './sponsored.events';

/** What the cascade did. `off` is for one that was not running anyway. */
export type Fate = 'stopped' | 'off' | 'kept' | 'carried' | 'resumed';

type Author = Pick<Origin, 'person' | 'connection'>;

export interface Sponsored {
  readonly channel: string;
  readonly name: string;
  /** What it does, in the form that its kind gives it. */
  readonly content: string | null;
  readonly enabled: boolean;
  readonly deleted: boolean;
  readonly createdBy: Author;
  readonly changedBy: Author;
  /** The connection whose own it is, if an app created it. */
  readonly creator: string | null;
  /** The person who last saved or kept it, themselves or through an app. */
  readonly keeper: string;
  /** The connections that saved it since it was last kept, the latest last. */
  readonly sponsors: readonly string[];
  /** The person behind each connection that has ever been one. */
  readonly personOf: Readonly<Record<string, string | null>>;
  readonly formerSponsors: Readonly<Record<string, Fate>>;
  /** The sponsors that it had when it was kept at a disconnect. It stops if one of them is distrusted later. */
  readonly inheritedFrom: readonly string[];
  /** The connection whose end switched it off, until someone switches it on. */
  readonly stoppedWith: string | null;
  readonly createdAt: Date;
  readonly changedAt: Date;
}

/** One kind of thing that acts by itself, in the name of the connections that saved it. */
export interface SponsoredKind extends Decider<Sponsored> {
  /** What people call one. */
  readonly noun: string;
  readonly record: SponsoredEvents;
}

/** `title` starts the types of its events, and names its streams. */
export function sponsoredKind(title: string, noun: string): SponsoredKind {
  const record = eventsFor(title, noun);
  return {
    name: noun.replaceAll(' ', '-'),
    noun,
    record,
    events: Object.values(record),
    evolve: (thing, event) =>
      evolve(thing, { ...event, type: event.type.slice(title.length) } as SponsoredEvent & Envelope),
  };
}

function evolve(thing: Sponsored | undefined, event: SponsoredEvent & Envelope): Sponsored | undefined {
  if (event.type === 'Created') {
    return {
      ...event.data,
      ...savedBy(event, { sponsors: [], personOf: {} }),
      channel: event.channel ?? '',
      enabled: true,
      deleted: false,
      creator: event.connection,
      formerSponsors: {},
      inheritedFrom: [],
      stoppedWith: null,
      createdAt: event.at,
      createdBy: authorOf(event),
    };
  }
  if (!thing) return undefined;
  switch (event.type) {
    case 'Changed': {
      const { name = thing.name, content = thing.content } = event.data;
      return { ...thing, ...savedBy(event, thing), name, content };
    }
    case 'Switched':
      // Switching off leaves nothing running, so it makes nobody a sponsor.
      return event.data.enabled
        ? { ...resumed(thing), ...savedBy(event, thing) }
        : { ...thing, enabled: false, changedAt: event.at, changedBy: authorOf(event) };
    case 'Deleted':
      return { ...thing, enabled: false, deleted: true, sponsors: [], formerSponsors: {} };
    case 'Erased':
      return {
        ...thing,
        name: 'Unnamed',
        content: null,
        enabled: false,
        deleted: true,
        sponsors: [],
        formerSponsors: {},
      };
    case 'Kept':
      return { ...thing, ...savedBy(event, { ...thing, sponsors: [] }), inheritedFrom: [] };
    case 'Restored': {
      const back = event.data.enabled ? resumed(thing) : thing;
      const formerSponsors = Object.fromEntries(
        Object.entries(back.formerSponsors).filter(([id]) => !event.data.sponsors.includes(id)),
      );
      return {
        ...back,
        ...event.data,
        formerSponsors,
        deleted: false,
        stoppedWith: null,
        changedAt: event.at,
        changedBy: authorOf(event),
      };
    }
    case 'CarriedOver': {
      const rest = without(thing, event.data.sponsor, 'carried');
      const creator = thing.creator === event.data.sponsor ? event.connection : thing.creator;
      return {
        ...rest,
        ...savedBy(event, rest),
        keeper: rest.keeper,
        changedAt: rest.changedAt,
        changedBy: rest.changedBy,
        creator,
      };
    }
    case 'ShutDown': {
      const { sponsor } = event.data;
      return thing.enabled
        ? { ...without(thing, sponsor, 'stopped'), enabled: false, stoppedWith: sponsor }
        : without(thing, sponsor, 'off');
    }
    case 'HandedOver':
      return handedOver(thing, event.person ?? '');
  }
}

function authorOf({ person, connection }: Envelope): Author {
  return { person, connection };
}

function savedBy(
  { person, connection, at }: Envelope,
  { sponsors: earlier, personOf }: Pick<Sponsored, 'sponsors' | 'personOf'>,
): Pick<Sponsored, 'keeper' | 'sponsors' | 'personOf' | 'changedAt' | 'changedBy'> {
  const sponsors = connection === null ? earlier : [...earlier.filter((id) => id !== connection), connection];
  return {
    keeper: person ?? '',
    sponsors,
    personOf: connection === null ? personOf : { ...personOf, [connection]: person },
    changedAt: at,
    changedBy: { person, connection },
  };
}

function without(thing: Sponsored, sponsor: string, fate: Fate): Sponsored {
  return {
    ...thing,
    sponsors: thing.sponsors.filter((id) => id !== sponsor),
    inheritedFrom: thing.inheritedFrom.filter((id) => id !== sponsor),
    formerSponsors: { ...thing.formerSponsors, [sponsor]: fate },
  };
}

function resumed(thing: Sponsored): Sponsored {
  const { stoppedWith } = thing;
  return {
    ...(stoppedWith === null ? thing : without(thing, stoppedWith, 'resumed')),
    enabled: true,
    stoppedWith: null,
  };
}

/** As the person's own, which frees it of all of their apps. Other people's apps stay its sponsors. */
export function handedOver(thing: Sponsored, keeper: string): Sponsored {
  const { inheritedFrom, personOf } = thing;
  const sponsors = thing.sponsors.filter((sponsor) => personOf[sponsor] === keeper);
  const freed = sponsors.reduce((rest, sponsor) => without(rest, sponsor, 'kept'), thing);
  return { ...freed, keeper, inheritedFrom: [...inheritedFrom, ...sponsors] };
}

/** An app's own are those that it created and that no person has since kept. */
export function isOwn({ creator, sponsors, keeper }: Sponsored, { person, connection }: Origin): boolean {
  return connection === null ? keeper === person : creator === connection && sponsors.includes(connection);
}
