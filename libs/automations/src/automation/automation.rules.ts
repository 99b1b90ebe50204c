import { notFound, type Decision, type Envelope, type Need, type Origin } from '@stagedoor/kernel';
import { isOwn, type Automation } from './automation';
import {
  AutomationCarriedOver,
  AutomationChanged,
  AutomationCreated,
  AutomationDeleted,
  AutomationHandedOver,
  AutomationKept,
  AutomationShutDown,
  AutomationSwitched,
  type AutomationEvent,
} from './automation.events';

export type Rule = Decision<Automation, AutomationEvent>;

export function needsToChange(automation: Automation, origin: Origin): Need[] {
  return isOwn(automation, origin)
    ? []
    : [{ right: 'automations:edit', neededBy: 'Changing someone else’s automation' }];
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

/** “Keep as mine” and, for one that a cascade stopped, “Switch on as mine”. */
export const keep = existing(({ sponsors, inheritedFrom, keeper, stoppedWith }, { person }) => [
  ...(sponsors.length + inheritedFrom.length > 0 || keeper !== person ? [AutomationKept({})] : []),
  ...(stoppedWith === null ? [] : [AutomationSwitched({ enabled: true })]),
]);

export function carryOver(sponsor: string): Rule {
  return (automation) => (automation?.sponsors.includes(sponsor) ? [AutomationCarriedOver({ sponsor })] : []);
}

/** What the end of a sponsor's connection does. Doing it again does nothing. */
export function release(sponsor: string, { kept, distrusted }: { kept: boolean; distrusted: boolean }): Rule {
  return (automation) => {
    if (automation?.sponsors.includes(sponsor))
      return [(kept ? AutomationHandedOver : AutomationShutDown)({ sponsor })];
    return distrusted && automation?.inheritedFrom.includes(sponsor) ? [AutomationShutDown({ sponsor })] : [];
  };
}

function existing(decide: (automation: Automation, envelope: Envelope) => AutomationEvent[]): Rule {
  return (automation, envelope) => {
    if (!automation || automation.deleted) throw notFound('automation');
    return decide(automation, envelope);
  };
}
