import { notFound, type Decider, type Decision, type Envelope, type Origin } from '@stagedoor/kernel';
import {
  AutomationChanged,
  AutomationCreated,
  AutomationDeleted,
  automationEvents,
  AutomationHandedOver,
  AutomationKept,
  AutomationShutDown,
  AutomationSwitched,
  type AutomationEvent,
} from './automation.events';

/** The name under which automations are an app's leftovers. */
export const KIND = 'automation';

/** What the cascade did. `off` is for one that was not running anyway. */
export type Fate = 'stopped' | 'off' | 'kept';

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
  /** The connection whose end switched it off, until someone switches it on. */
  readonly stoppedWith: string | null;
  readonly createdAt: Date;
  readonly changedAt: Date;
}

export type Rule = Decision<Automation, AutomationEvent>;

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
          ? { ...automation, ...savedBy(event, automation.sponsors), enabled: true, stoppedWith: null }
          : { ...automation, enabled: false, changedAt: event.at };
      case 'AutomationDeleted':
        return { ...automation, enabled: false, deleted: true, sponsors: [], formerSponsors: {} };
      case 'AutomationKept':
        return { ...automation, ...savedBy(event, []) };
      case 'AutomationShutDown': {
        const { sponsor } = event.data;
        return automation.enabled
          ? { ...without(automation, sponsor, 'stopped'), enabled: false, stoppedWith: sponsor }
          : without(automation, sponsor, 'off');
      }
      case 'AutomationHandedOver':
        return { ...without(automation, event.data.sponsor, 'kept'), keeper: event.person ?? '' };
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
    formerSponsors: { ...automation.formerSponsors, [sponsor]: fate },
  };
}

/** An app's own are those that it created and that no person has since kept. */
export function isOwn({ creator, sponsors, keeper }: Automation, { person, connection }: Origin): boolean {
  return connection === null ? keeper === person : creator === connection && sponsors.includes(connection);
}

export function create(name: string, graph: string): Rule {
  return () => [AutomationCreated({ name, graph })];
}

export function change({ name, graph }: { name?: string; graph?: string }): Rule {
  return existing((automation) => {
    const changed = {
      ...(name !== undefined && name !== automation.name && { name }),
      ...(graph && { graph }),
    };
    return Object.keys(changed).length > 0 ? [AutomationChanged(changed)] : [];
  });
}

export function setEnabled(enabled: boolean): Rule {
  return existing((automation) => (automation.enabled === enabled ? [] : [AutomationSwitched({ enabled })]));
}

export const remove = existing(() => [AutomationDeleted({})]);

export const keep = existing(({ sponsors, keeper }, { person }) =>
  sponsors.length > 0 || keeper !== person ? [AutomationKept({})] : [],
);

/** What the end of a sponsor's connection does. Doing it again does nothing. */
export function release(sponsor: string, kept: boolean): Rule {
  return (automation) => {
    if (!automation?.sponsors.includes(sponsor)) return [];
    return [kept ? AutomationHandedOver({ sponsor }) : AutomationShutDown({ sponsor })];
  };
}

function existing(decide: (automation: Automation, envelope: Envelope) => AutomationEvent[]): Rule {
  return (automation, envelope) => {
    if (!automation || automation.deleted) throw notFound('automation');
    return decide(automation, envelope);
  };
}
