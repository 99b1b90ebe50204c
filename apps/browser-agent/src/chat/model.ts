import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { Stored } from '@stagedoor/browser-kit/stored';
import type { LanguageModel } from 'ai';

export const ANTHROPIC = 'https://api.anthropic.com/v1';

export interface ModelSetting {
  readonly api: 'anthropic' | 'openai';
  readonly address: string;
  readonly key: string;
  readonly model: string;
  readonly stepLimit: number;
}

export const modelSetting = new Stored<ModelSetting>('model', {
  api: 'anthropic',
  address: ANTHROPIC,
  key: '',
  model: '',
  stepLimit: 20,
});

export function modelFor({ api, address: baseURL, key: apiKey, model }: ModelSetting): LanguageModel {
  if (model === '') throw new Error('Choose a model in the settings first.');
  // A redirect would take the key along.
  const send: typeof fetch = (url, init) => fetch(url, { ...init, credentials: 'omit', redirect: 'manual' });
  const options = { baseURL, apiKey, fetch: send };
  // Anthropic refuses a browser unless it is told that the key is the user's own.
  return api === 'anthropic'
    ? createAnthropic({ ...options, headers: { 'anthropic-dangerous-direct-browser-access': 'true' } })(model)
    : createOpenAICompatible({ ...options, name: 'compatible' })(model);
}
