import { SECOND } from '../time';

/** Every code that a caller can be given, with its HTTP status. */
export const REFUSAL_STATUS = {
  invalid_input: 400,
  sign_in_required: 401,
  wrong_credentials: 401,
  connection_ended: 401,
  origin_not_allowed: 403,
  right_not_granted: 403,
  role_lacks_right: 403,
  feature_off: 403,
  write_switch_off: 403,
  confirmation_required: 403,
  account_disabled: 403,
  app_blocked: 403,
  paused: 403,
  approval_required: 403,
  approval_denied: 403,
  licence_required: 403,
  channel_not_found: 404,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  unsupported: 409,
  left_out_of_test: 409,
  too_large: 413,
  rate_limited: 429,
  effect_failed: 502,
  unavailable: 503,
  outcome_unknown: 504,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

interface Remedy {
  /** The dashboard page on which a person can change the answer. */
  readonly page?: string;
  readonly retryAfterSeconds?: number;
}

/** An expected "no". Its message is written for the caller, and is safe to show to them. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly remedy: Remedy = {},
  ) {
    super(message);
  }
}

export function notFound(what: string): Refusal {
  return new Refusal('not_found', `There is no such ${what}.`);
}

export function rateLimited(reason: string, waitMilliseconds: number): Refusal {
  const seconds = Math.ceil(waitMilliseconds / SECOND);
  return new Refusal(
    'rate_limited',
    `${reason} Retry in ${seconds} ${seconds === 1 ? 'second' : 'seconds'}.`,
    {
      retryAfterSeconds: seconds,
    },
  );
}
