import { ALL_GROUPS, ALL_RIGHTS, erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

export const REVOCATION_REASONS = ['disconnected', 'app_signed_out', 'code_reused', 'token_reused'] as const;

export const EXPIRY_REASONS = ['expired', 'lapsed', 'abandoned'] as const;

export const ConsentGiven = event('ConsentGiven', 'A person allowed an app in. This opens a connection.', {
  owner: z.string(),
  app: z.string(),
  appName: erasable(z.string(), 'Unnamed app'),
  returnsTo: z.string(),
  groups: z.array(z.enum(ALL_GROUPS)),
  /** Expanded here, so that a group that grows later never widens this grant. */
  rights: z.array(z.enum(ALL_RIGHTS)),
  channels: z.array(z.object({ id: z.string(), write: z.boolean() })),
  highRisk: z.boolean(),
  days: z.int(),
  idleDays: z.int(),
});

export const ConsentDenied = event('ConsentDenied', 'A person turned an app away.', {
  app: z.string(),
  returnsTo: z.string(),
});

export const AccessGranted = event('AccessGranted', 'The app exchanged its code for its first tokens.', {});

export const TokensRefreshed = event(
  'TokensRefreshed',
  'The app exchanged a refresh token for the next.',
  {},
);

export const RefreshRepeated = event(
  'RefreshRepeated',
  'The app showed a used refresh token within the grace time, and got the same successor.',
  {},
);

export const WriteSwitched = event('WriteSwitched', 'Write & change was switched for one channel.', {
  channel: z.string(),
  write: z.boolean(),
});

export const ConnectionRevoked = event('ConnectionRevoked', 'A connection was ended before its time.', {
  reason: z.enum(REVOCATION_REASONS),
  /** What the person chose to keep of all that the app left: whole kinds, and single things. */
  keep: z.object({ kinds: z.array(z.string()), ids: z.array(z.string()) }),
});

export const ConnectionExpired = event('ConnectionExpired', 'A connection’s time ran out.', {
  reason: z.enum(EXPIRY_REASONS),
});

export const CascadeCompleted = event(
  'CascadeCompleted',
  'All that an ended connection left behind has been stopped or handed to its person.',
  {},
);

export const connectionEvents = [
  ConsentGiven,
  AccessGranted,
  TokensRefreshed,
  WriteSwitched,
  ConnectionRevoked,
  ConnectionExpired,
  CascadeCompleted,
];

export type ConnectionEvent = EventOf<typeof connectionEvents>;
