import type { Header, Tags } from './header';

export const MOST_BYTES = 5 * 1024 * 1024;

/** What `@require` or `@resource` names, as it was when it was first downloaded. */
export interface Download {
  readonly url: string;
  readonly type: string;
  readonly base64: string;
}

/** All that decides what a script does. */
export interface Source {
  readonly code: string;
  readonly overrides: Tags;
  readonly sourceUrl?: string;
  readonly header: Header;
  /** By the address as the header has it. */
  readonly downloads: Partial<Record<string, Download>>;
  readonly codeHash: string;
  readonly warnings: readonly string[];
}

export interface Script extends Source {
  readonly id: string;
  /** New with each change of the source. A review is of one revision, and a running script proves itself by it. */
  readonly revision: string;
  readonly origin: 'editor' | 'url' | 'agent';
  readonly enabled: boolean;
  readonly removed: boolean;
  /** While it awaits review: who changed it, and what it was before any agent did. */
  readonly review?: { readonly by: string; readonly before?: Script };
  readonly updatedAt: number;
}

export interface Runs {
  readonly runCount: number;
  readonly lastRunAt?: number;
  readonly lastError?: string;
}

export function isActive({ enabled, removed, review }: Script): boolean {
  return enabled && !removed && !review;
}

export function textOf({ base64 }: Download): string {
  return new TextDecoder().decode(Uint8Array.fromBase64(base64));
}

export async function sha256(text: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))).toHex();
}

/** A failure that a model or a person can act on. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}
