/**
 * `unknown` is for a request that may have been carried out, and `revoked` for credentials that only a person can
 * replace. With any other kind, nothing was done.
 */
export type FaultKind =
  'unreachable' | 'refused' | 'not_found' | 'conflict' | 'rate_limited' | 'revoked' | 'unknown';

/** Its message is safe to show: it holds no credential, and nothing that a viewer wrote. */
export class PlatformFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}
