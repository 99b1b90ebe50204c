import type { Abstract, Type } from '@nestjs/common';
import type { Work } from '@stagedoor/journal';
import type { Authority, Need, Right, TestMark } from '@stagedoor/kernel';
import type { EntityManager } from 'typeorm';
import type { Browser } from '../calls/caller';

/** What a handler works with. By the time it runs, `input.channel` is a channel's id and the guard holds. */
export interface CallContext {
  /** The id that all of this call's events share. */
  readonly call: string;
  readonly work: Work;
  /** For reading. Changes go through `work`. */
  readonly db: EntityManager;
  readonly use: <Service>(service: Type<Service> | Abstract<Service>) => Service;
  /** Does something that must not be repeated, though the handler may be: a later run gets the first result. */
  readonly once: <Result>(key: string, act: () => Promise<Result>) => Promise<Result>;
  /** The person on whose behalf the call is made. */
  readonly person: string;
  readonly browser: Browser;
  /** Given if a test event led to the call. */
  readonly test: TestMark | null;
  readonly authorities: readonly Authority[];
  /** Whether the caller holds a right in the call's channel, whatever its write switch says. */
  readonly holds: (right: Right) => boolean;
  /** Refuses the call unless the caller also holds these. For rights that depend on what is stored. */
  readonly demand: (needs: readonly Need[]) => void;
}
