import { channels } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';

async function isOn(work: Work, channel: string): Promise<boolean> {
  return (await work.load(channels, channel))?.features.includes('feature:chat') ?? false;
}

async function toggle(work: Work, channel: string): Promise<void> {
  const data = { feature: 'feature:chat', on: !(await isOn(work, channel)) } as const;
  await work.change(channels, channel, () => [{ type: 'FeatureSwitched' as const, data }]);
}

/** The simplest stream there is to read and change, for specs of the journal itself. */
export const switchChat = { isOn, toggle };
