import { channels, switchFeature } from '@stagedoor/accounts';
import type { Work } from '@stagedoor/journal';

async function isOn(work: Work, channel: string): Promise<boolean> {
  return (await work.load(channels, channel))?.features.includes('feature:chat') ?? false;
}

async function toggle(work: Work, channel: string): Promise<void> {
  await work.change(channels, channel, switchFeature('feature:chat', !(await isOn(work, channel))));
}

/** The simplest stream there is to read and change, for specs of the journal itself. */
export const switchChat = { isOn, toggle };
