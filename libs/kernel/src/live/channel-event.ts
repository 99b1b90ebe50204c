import { z } from 'zod';

export const ChannelEventType = z.enum([
  'follow',
  'subscription',
  'gift',
  'cheer',
  'raid',
  'online',
  'offline',
]);
export type ChannelEventType = z.output<typeof ChannelEventType>;

/** Goes with a test event, and with all that follows from it. */
export interface TestMark {
  readonly showOnStream: boolean;
  /** The app that fired it, if one did. What follows from it stops when that connection ends. */
  readonly connection: string | null;
}

/** Something that happened to a channel, on any platform. */
export interface ChannelEvent {
  readonly id: string;
  readonly channel: string;
  readonly platform: string;
  readonly type: ChannelEventType;
  /** Whoever did it, unless that is nobody or anonymous. */
  readonly name: string | null;
  readonly message: string | null;
  /** A subscription's months, a gift's subscriptions, a cheer's bits or a raid's viewers. */
  readonly amount: number | null;
  readonly tier: number | null;
  readonly test: TestMark | null;
}
