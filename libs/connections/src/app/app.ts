import { digestOf } from '@stagedoor/gate';
import type { Work } from '@stagedoor/journal';
import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const AppBlocked = event('AppBlocked', 'An admin blocked an app. This ends every connection to it.', {
  app: z.string(),
});
const AppUnblocked = event('AppUnblocked', 'An admin let an app be connected again.', { app: z.string() });

const events = [AppBlocked, AppUnblocked];
type AppEvent = EventOf<typeof events>;

interface App {
  readonly blocked: boolean;
  /** The id of each call that blocked it. A connection notes how many there were, and is over once there is another. */
  readonly blocks: readonly string[];
}

const UNTOUCHED: App = { blocked: false, blocks: [] };

export const apps: Decider<App, AppEvent> = {
  name: 'app',
  events,
  evolve: ({ blocks } = UNTOUCHED, { type, call }) =>
    type === 'AppBlocked' ? { blocked: true, blocks: [...blocks, call] } : { blocked: false, blocks },
};

// A stream goes by the digest of the client id, which can be a URL of any length.

export async function appIn(work: Work, app: string): Promise<App> {
  return (await work.load(apps, digestOf(app))) ?? UNTOUCHED;
}

export async function setBlocked(work: Work, app: string, blocked: boolean): Promise<void> {
  await work.change(apps, digestOf(app), (state = UNTOUCHED) =>
    state.blocked === blocked ? [] : [(blocked ? AppBlocked : AppUnblocked)({ app })],
  );
}
