import type { Decider, Envelope, Origin } from '@stagedoor/kernel';
import { automationEvents, type AutomationEvent } from './automation.events';

/** The name under which automations are an app's leftovers. */
export const KIND = 'automation';

/** What the cascade did. `off` is for one that was not running anyway. */
export type Fate = 'stopped' | 'off' | 'kept' | 'carried' | 'resumed';

export interface Automation {
  readonly channel: string;
  readonly name: string;
  readonly graph: string | null;
  readonly enabled: boolean;
  readonly deleted: boolean;
  /** The connection that created it, if an app did. */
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

export const automations: Decider<Automation, AutomationEvent> = {
  name: 'automation',
  events: automationEvents,
  evolve(automation, event) {
    if (event.type === 'AutomationCreated') {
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
      };
    }
    if (!automation) return undefined;
    switch (event.type) {
      case 'AutomationChanged': {
        const { name = automation.name, graph = automation.graph } = event.data;
        return { ...automation, ...savedBy(event, automation), name, graph };
      }
      case 'AutomationSwitched':
        // Switching off leaves nothing running, so it makes nobody a sponsor.
        return event.data.enabled
          ? { ...resumed(automation), ...savedBy(event, automation) }
          : { ...automation, enabled: false, changedAt: event.at };
      case 'AutomationDeleted':
        return { ...automation, enabled: false, deleted: true, sponsors: [], formerSponsors: {} };
      case 'AutomationErased':
        return {
          ...automation,
          name: 'Unnamed automation',
          graph: null,
          enabled: false,
          deleted: true,
          sponsors: [],
          formerSponsors: {},
        };
      case 'AutomationKept':
        return { ...automation, ...savedBy(event, { ...automation, sponsors: [] }), inheritedFrom: [] };
      case 'AutomationCarriedOver': {
        const rest = without(automation, event.data.sponsor, 'carried');
        const creator = automation.creator === event.data.sponsor ? event.connection : automation.creator;
        return { ...rest, ...savedBy(event, rest), keeper: rest.keeper, changedAt: rest.changedAt, creator };
      }
      case 'AutomationShutDown': {
        const { sponsor } = event.data;
        return automation.enabled
          ? { ...without(automation, sponsor, 'stopped'), enabled: false, stoppedWith: sponsor }
          : without(automation, sponsor, 'off');
      }
      case 'AutomationHandedOver':
        return handedOver(automation, event.person ?? '');
    }
  },
};

function savedBy(
  { person, connection, at }: Envelope,
  { sponsors: earlier, personOf }: Pick<Automation, 'sponsors' | 'personOf'>,
): Pick<Automation, 'keeper' | 'sponsors' | 'personOf' | 'changedAt'> {
  const sponsors = connection === null ? earlier : [...earlier.filter((id) => id !== connection), connection];
  return {
    keeper: person ?? '',
    sponsors,
    personOf: connection === null ? personOf : { ...personOf, [connection]: person },
    changedAt: at,
  };
}

function without(automation: Automation, sponsor: string, fate: Fate): Automation {
  return {
    ...automation,
    sponsors: automation.sponsors.filter((id) => id !== sponsor),
    inheritedFrom: automation.inheritedFrom.filter((id) => id !== sponsor),
    formerSponsors: { ...automation.formerSponsors, [sponsor]: fate },
  };
}

function resumed(automation: Automation): Automation {
  const { stoppedWith } = automation;
  return {
    ...(stoppedWith === null ? automation : without(automation, stoppedWith, 'resumed')),
    enabled: true,
    stoppedWith: null,
  };
}

/** As the person's own, which frees it of all of their apps. Other people's apps stay its sponsors. */
export function handedOver(automation: Automation, keeper: string): Automation {
  const { inheritedFrom, personOf } = automation;
  const sponsors = automation.sponsors.filter((sponsor) => personOf[sponsor] === keeper);
  const freed = sponsors.reduce((rest, sponsor) => without(rest, sponsor, 'kept'), automation);
  return { ...freed, keeper, inheritedFrom: [...inheritedFrom, ...sponsors] };
}

/** An app's own are those that it created and that no person has since kept. */
export function isOwn({ creator, sponsors, keeper }: Automation, { person, connection }: Origin): boolean {
  return connection === null ? keeper === person : creator === connection && sponsors.includes(connection);
}
