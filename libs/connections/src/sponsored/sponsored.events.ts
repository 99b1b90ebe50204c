import { erasable, event, type Event, type EventSchema } from '@stagedoor/kernel';
import { z } from 'zod';

const name = z.string();
const content = z.string().nullable();
const sponsor = z.string();

const FACTS = {
  Created: [
    'The # was created, switched on.',
    { name: erasable(name, 'Unnamed'), content: erasable(content, null) },
  ],
  Changed: [
    'The # got another name or content.',
    { name: erasable(name.optional(), 'Unnamed'), content: erasable(content.optional(), null) },
  ],
  Switched: ['Someone switched the # on or off.', { enabled: z.boolean() }],
  Deleted: ['The # was deleted.', {}],
  Kept: ['A person chose “Keep as mine”, so the # has no sponsors any more.', {}],
  Restored: [
    'An undo brought the # back as it was before an app changed or deleted it.',
    {
      name: erasable(name, 'Unnamed'),
      content: erasable(content, null),
      enabled: z.boolean(),
      keeper: z.string(),
      sponsors: z.array(sponsor),
    },
  ],
  ShutDown: ['The cascade switched the # off, because a sponsor’s connection ended.', { sponsor }],
  HandedOver: [
    'The cascade gave the # to the person who kept it when they disconnected its sponsor.',
    { sponsor },
  ],
  CarriedOver: ['The # went from a sponsor to the connection that replaced it.', { sponsor }],
  Erased: ['The # went with its channel, and its text was erased.', {}],
} as const;

type Fact = keyof typeof FACTS;
type DataOf<One extends Fact> = z.output<z.ZodObject<(typeof FACTS)[One][1]>>;

/** An event of any kind of sponsored thing, without the kind's title in its type. */
export type SponsoredEvent = { [One in Fact]: Event<One, DataOf<One>> }[Fact];

export type SponsoredEvents = { [One in Fact]: EventSchema & ((data: DataOf<One>) => Event) };

export function eventsFor(title: string, noun: string): SponsoredEvents {
  const types = Object.entries(FACTS).map(([fact, [summary, shape]]) => [
    fact,
    event(title + fact, summary.replace('#', noun), shape),
  ]);
  return Object.fromEntries(types) as SponsoredEvents;
}
