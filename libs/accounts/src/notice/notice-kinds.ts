import { z } from 'zod';

/** A locked kind cannot be muted, and its notices cannot be deleted. */
export const NOTICE_KINDS = {
  security_revocation: { locked: true, title: 'An app was cut off for your safety' },
  restored: { locked: true, title: 'Stagedoor was restored from a backup' },
  connection_made: { locked: false, title: 'An app was connected' },
  connection_ending: { locked: false, title: 'What an app left running is about to stop' },
  connection_ended: { locked: false, title: 'A connection has ended' },
  channel_changed: { locked: false, title: 'Your place in a channel has changed' },
  source_changed: { locked: false, title: 'A source’s tools have changed' },
  platform_lapsed: { locked: false, title: 'A platform needs reconnection' },
  account_changed: { locked: false, title: 'Your way of signing in has changed' },
} as const;

export type NoticeKind = keyof typeof NOTICE_KINDS;

export const Kind = z.enum(Object.keys(NOTICE_KINDS) as NoticeKind[]);
