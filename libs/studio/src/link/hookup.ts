import { event, type Decider, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

const platform = z.string();

export const PlatformConnected = event(
  'PlatformConnected',
  'A platform, a music player, OBS or Streamer.bot was connected to a channel, or connected anew.',
  { platform },
);
export const PlatformDisconnected = event(
  'PlatformDisconnected',
  'A platform, a music player, OBS or Streamer.bot was disconnected from a channel.',
  { platform },
);
export const PlatformLapsed = event(
  'PlatformLapsed',
  'A platform stopped accepting a channel’s credentials.',
  { platform },
);

const events = [PlatformConnected, PlatformDisconnected, PlatformLapsed];

/** For each platform with credentials that work, the id of the call that connected it. */
type Hookup = Readonly<Partial<Record<string, string>>>;

/** One stream for each channel, under the channel's id. */
export const hookups: Decider<Hookup, EventOf<typeof events>> = {
  name: 'hookup',
  events,
  evolve: (hookup, { type, data, call }) => ({
    ...hookup,
    [data.platform]: type === 'PlatformConnected' ? call : undefined,
  }),
};

export const PlatformAppSaved = event(
  'PlatformAppSaved',
  'An admin entered the credentials of this server’s app on a platform.',
  {},
);

/** One stream for each platform. The credentials themselves are in an ordinary table. */
export const platformApps: Decider<true> = {
  name: 'platform-app',
  events: [PlatformAppSaved],
  evolve: () => true,
};
