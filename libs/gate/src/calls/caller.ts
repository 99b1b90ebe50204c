import type { Work } from '@stagedoor/journal';
import type { Authority, CallerKind, TestMark } from '@stagedoor/kernel';

/** The browser that a call came from. */
export interface Browser {
  readonly address: string;
  readonly userAgent: string;
  readonly session: string | undefined;
  /** Sets the session cookie, or clears it. */
  keepSession(session: { token: string; expiresAt: Date } | undefined): void;
}

export interface Caller {
  readonly kind: CallerKind;
  readonly browser?: Browser;
  /** Given if a test event set it off. */
  readonly test?: TestMark | null;
  /**
   * Attributes the work to the caller, and loads through it the authorities that must all allow the call.
   * Given a channel's id, it may leave the other channels out.
   */
  identify(work: Work, channel?: string): Promise<Authority[]>;
  /** Adds to the commit that admits the call. */
  onAdmitted?(work: Work): void;
}

/** Tells who is behind a session cookie. Without a valid one, that is a visitor. */
export abstract class BrowserCallers {
  abstract find(browser: Browser): Promise<Caller>;
}

export interface AppCaller extends Caller {
  readonly connection: string;
  /** Whether its token and its connection still stand, by the database. */
  stands(): Promise<boolean>;
}

/** Tells which connection is behind an access token, as far as this node knows it to be live. */
export abstract class AppCallers {
  abstract find(accessToken: string): Promise<AppCaller | undefined>;
}
