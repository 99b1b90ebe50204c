import type { Need } from '@stagedoor/kernel';
import { z } from 'zod';
import { chatCommand } from './command';
import { eventReply } from './event-reply';
import { linkFilter } from './link-filter';
import type { RuleKind } from './rule-kind';
import { spamFilter } from './spam-filter';
import { timedMessage } from './timed-message';
import { wordFilter } from './word-filter';

const KINDS = [chatCommand, timedMessage, eventReply, linkFilter, wordFilter, spamFilter] as const;

type Schema = (typeof KINDS)[number]['settings'];

const TYPES = KINDS.map(({ settings }) => settings.shape.type.value);

export const RuleSettings = z.discriminatedUnion('type', KINDS.map(({ settings }) => settings) as [Schema], {
  error: `must have a type that is one of ${TYPES.join(', ')}`,
});
export type RuleSettings = z.output<Schema>;

export function kindOf({ type }: RuleSettings): RuleKind {
  const kind = KINDS[TYPES.indexOf(type)];
  if (!kind) throw new Error(`The rule type ${type} is unknown to this release of Stagedoor.`);
  return kind;
}

export function needsOf(settings: RuleSettings): Need[] {
  return kindOf(settings)
    .rightsOf(settings)
    .map((right) => ({ right, neededBy: `This ${settings.type.replace('_', ' ')}` }));
}
