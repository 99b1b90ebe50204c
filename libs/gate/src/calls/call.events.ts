import { event } from '@stagedoor/kernel';
import { z } from 'zod';

/** `arguments` is a keyed hash: it shows that two calls were alike, and nothing of what they said. */
const call = { tool: z.string(), arguments: z.string() };

const rights = z.array(z.string());

export const CallAnswered = event('CallAnswered', 'An app’s call was allowed and answered.', {
  ...call,
  rights,
  size: z.int(),
});

export const CallRefused = event('CallRefused', 'A call by an app or an automation was refused.', {
  ...call,
  code: z.string(),
});

export const CallFailed = event('CallFailed', 'A call broke inside Stagedoor and changed nothing.', call);

export const EffectStarted = event('EffectStarted', 'An outside effect was allowed and is about to start.', {
  ...call,
  rights,
});

export const EffectFinished = event('EffectFinished', 'The outcome of the effect with the same call id.', {
  tool: z.string(),
  outcome: z.enum(['ok', 'failed', 'unknown']),
  size: z.int().optional(),
});

export const callEvents = [CallAnswered, CallRefused, CallFailed, EffectStarted, EffectFinished];
