import { Refusal } from '@stagedoor/kernel';
import { wordsOf } from './kinds/command';
import type { RuleSettings } from './kinds/rule-kinds';

/** Every message is shown to each of them. */
const MOST_FILTERS = 20;

/** Why the channel's other rules leave no room for one, if they do not. */
export function lackOfRoom(
  settings: RuleSettings,
  others: readonly { name: string; other: RuleSettings }[],
): Refusal | undefined {
  if ('action' in settings && others.filter(({ other }) => 'action' in other).length >= MOST_FILTERS)
    return new Refusal('conflict', `A channel has at most ${MOST_FILTERS} filters. Delete one first.`);
  if (settings.type !== 'command') return undefined;
  for (const { name, other } of others) {
    const taken = other.type === 'command' && wordsOf(other).find((word) => wordsOf(settings).includes(word));
    if (taken) return new Refusal('conflict', `The rule “${name}” has !${taken} already.`);
  }
  return undefined;
}
