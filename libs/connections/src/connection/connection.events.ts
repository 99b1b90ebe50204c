import { ALL_GROUPS, ALL_RIGHTS, APPROVALS, erasable, event, type EventOf } from '@stagedoor/kernel';
import { z } from 'zod';

/** These always switch off what the app left, and are told in a locked notice. */
export const SECURITY_REASONS = [
  'code_reused',
  'token_reused',
  'password_reset',
  'disowned',
  'app_blocked',
  'person_disabled',
] as const;
const REVOCATION_REASONS = [
  'disconnected',
  'replaced',
  'app_signed_out',
  'account_deleted',
  ...SECURITY_REASONS,
] as const;
const EXPIRY_REASONS = ['expired', 'lapsed', 'abandoned'] as const;

export const Ending = z.enum([...REVOCATION_REASONS, ...EXPIRY_REASONS]);
export type Ending = z.output<typeof Ending>;

const channel = z.string();

export const ConsentGiven = event('ConsentGiven', 'A person allowed an app in. This opens a connection.', {
  owner: z.string(),
  app: z.string(),
  appName: erasable(z.string(), 'Unnamed app'),
  redirect: z.string(),
  groups: z.array(z.enum(ALL_GROUPS)),
  /** Expanded here, so that a group that grows later never widens this grant. */
  rights: z.array(z.enum(ALL_RIGHTS)),
  channels: z.array(z.object({ id: channel, write: z.boolean(), sources: z.array(z.string()).optional() })),
  highRisk: z.boolean(),
  days: z.int(),
  idleDays: z.int(),
  /** How often the person had been locked out, and the app blocked. One more of either ends the connection. */
  lockouts: z.int(),
  blocks: z.int(),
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
  channel,
  write: z.boolean(),
});
export const SourcePicked = event(
  'SourcePicked',
  'A person gave their connection one of a channel’s sources, or took it away.',
  { channel, source: z.string(), on: z.boolean() },
);
export const ChannelAdded = event(
  'ChannelAdded',
  'A person added a channel to their connection, with writing off.',
  { channel },
);
export const ChannelRemoved = event('ChannelRemoved', 'A person took a channel out of their connection.', {
  channel,
});
export const AppPutOut = event(
  'AppPutOut',
  'A channel put a member’s app out. The connection cannot have it again.',
  { channel },
);
export const ConnectionPaused = event('ConnectionPaused', 'A person paused their connection.', {});
export const ConnectionResumed = event('ConnectionResumed', 'A person ended their connection’s pause.', {});
export const ApprovalSwitched = event(
  'ApprovalSwitched',
  'A person chose which of their connection’s calls wait for approval.',
  { approval: z.enum(APPROVALS) },
);

export const EndAnnounced = event(
  'EndAnnounced',
  'The person was told that automations will stop with the connection.',
  { endsAt: z.string() },
);
export const ConnectionRevoked = event('ConnectionRevoked', 'A connection was ended before its time.', {
  reason: z.enum(REVOCATION_REASONS),
  /** The ids of what the person kept of all that the app left. */
  keep: z.array(z.string()),
  /** The call that ended it along with others, which one notice covers. */
  incident: z.string().optional(),
});
export const ConnectionExpired = event('ConnectionExpired', 'A connection’s time ran out.', {
  reason: z.enum(EXPIRY_REASONS),
});
export const ConnectionDistrusted = event(
  'ConnectionDistrusted',
  'All that an ended connection left is to stop, even what was kept.',
  {
    reason: z.enum(['disowned', 'app_blocked']),
    incident: z.string(),
  },
);
export const CascadeCompleted = event(
  'CascadeCompleted',
  'All that an ended connection left behind has been stopped or handed to its person.',
  {},
);
export const ConnectionErased = event(
  'ConnectionErased',
  'The text of a deleted person’s connection was erased.',
  {},
);

export const connectionEvents = [
  ConsentGiven,
  AccessGranted,
  TokensRefreshed,
  WriteSwitched,
  SourcePicked,
  ChannelAdded,
  ChannelRemoved,
  AppPutOut,
  ConnectionPaused,
  ConnectionResumed,
  ApprovalSwitched,
  EndAnnounced,
  ConnectionRevoked,
  ConnectionExpired,
  ConnectionDistrusted,
  CascadeCompleted,
  ConnectionErased,
];
export type ConnectionEvent = EventOf<typeof connectionEvents>;
