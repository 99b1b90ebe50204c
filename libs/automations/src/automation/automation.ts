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
        ...savedBy(event, []),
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
        return { ...automation, ...savedBy(event, automation.sponsors), name, graph };
      }
      case 'AutomationSwitched':
        // Switching off leaves nothing running, so it makes nobody a sponsor.
        return event.data.enabled
          ? { ...resumed(automation), ...savedBy(event, automation.sponsors) }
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
        return { ...automation, ...savedBy(event, []), inheritedFrom: [] };
      case 'AutomationCarriedOver': {
        const rest = without(automation, event.data.sponsor, 'carried');
        const creator = automation.creator === event.data.sponsor ? event.connection : automation.creator;
        return { ...rest, sponsors: savedBy(event, rest.sponsors).sponsors, creator };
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
  earlier: readonly string[],
): Pick<Automation, 'keeper' | 'sponsors' | 'changedAt'> {
  const sponsors = connection === null ? earlier : [...earlier.filter((id) => id !== connection), connection];
  return { keeper: person ?? '', sponsors, changedAt: at };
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

/** As the person's own, which frees it of all of its sponsors and not only the one that they disconnected. */
export function handedOver(automation: Automation, keeper: string): Automation {
  const { sponsors, inheritedFrom } = automation;
  const freed = sponsors.reduce((rest, sponsor) => without(rest, sponsor, 'kept'), automation);
  return { ...freed, keeper, inheritedFrom: [...inheritedFrom, ...sponsors] };
}

/** An app's own are those that it created and that no person has since kept. */
export function isOwn({ creator, sponsors, keeper }: Automation, { person, connection }: Origin): boolean {
  return connection === null ? keeper === person : creator === connection && sponsors.includes(connection);
}
