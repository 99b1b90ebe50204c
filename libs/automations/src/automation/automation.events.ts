import { erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const name = z.string();

/** Encrypted, as a webhook's address is a credential. */
const graph = z.string().nullable();

export const AutomationCreated = event('AutomationCreated', 'An automation was created, switched on.', {
  name: erasable(name, 'Unnamed automation'),
  graph: erasable(graph, null),
});

export const AutomationChanged = event('AutomationChanged', 'An automation got another name or graph.', {
  name: erasable(name.optional(), 'Unnamed automation'),
  graph: erasable(graph.optional(), null),
});

export const AutomationSwitched = event('AutomationSwitched', 'Someone switched an automation on or off.', {
  enabled: z.boolean(),
});

export const AutomationDeleted = event('AutomationDeleted', 'An automation was deleted.', {});

export const AutomationKept = event(
  'AutomationKept',
  'A person chose “Keep as mine”, so the automation has no sponsors any more.',
  {},
);

export const AutomationShutDown = event(
  'AutomationShutDown',
  'The cascade switched an automation off, because a sponsor’s connection ended.',
  { sponsor: z.string() },
);

export const AutomationHandedOver = event(
  'AutomationHandedOver',
  'The cascade gave an automation to the person who kept it when they disconnected its sponsor.',
  { sponsor: z.string() },
);

export const AutomationCarriedOver = event(
  'AutomationCarriedOver',
  'An automation went from a sponsor to the connection that replaced it.',
  { sponsor: z.string() },
);

export const AutomationErased = event(
  'AutomationErased',
  'An automation went with its channel, and its text was erased.',
  {},
);

export const automationEvents = [
  AutomationCreated,
  AutomationChanged,
  AutomationSwitched,
  AutomationDeleted,
  AutomationKept,
  AutomationShutDown,
  AutomationHandedOver,
  AutomationCarriedOver,
  AutomationErased,
];

export type AutomationEvent = EventOf<typeof automationEvents>;
