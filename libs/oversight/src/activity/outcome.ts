import { CallAnswered, CallFailed, CallRefused, EffectFinished, EffectStarted } from '@stagedoor/gate';
import { later, MINUTE, SECOND, type Actor, type EventData } from '@stagedoor/kernel';

export const OUTCOMES = ['ok', 'refused', 'failed', 'unknown', 'pending'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Longer than an app's call to a source may take, which is the longest of any effect. */
export const LONGEST_EFFECT = 11 * MINUTE;

const OUTCOME_OF_TYPE: Readonly<Partial<Record<string, Outcome>>> = {
  [CallAnswered.type]: 'ok',
  [CallRefused.type]: 'refused',
  [CallFailed.type]: 'failed',
};

/** Of a call or an effect. An intent that never got its outcome becomes unknown. */
export function outcomeOf(
  {
    type,
    data,
    finish,
    at,
    actor,
  }: { type: string; data: EventData; finish: Outcome | null; at: Date; actor: Actor },
  now: Date,
): Outcome | null {
  if (type === EffectFinished.type) return data.outcome as Outcome;
  if (type !== EffectStarted.type) return OUTCOME_OF_TYPE[type] ?? null;
  const patience = actor.kind === 'automation' || actor.kind === 'bot' ? 30 * SECOND : LONGEST_EFFECT;
  return finish ?? (later(at, patience) <= now ? 'unknown' : 'pending');
}
