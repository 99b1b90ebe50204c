import { socketGuard, type Settings } from '@stagedoor/gate';
import { Refusal, type RefusalCode } from '@stagedoor/kernel';
import { PlatformFault, type FaultKind, type SocketGuard } from '@stagedoor/platforms';
import { z } from 'zod';

export const Host = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((host) => host.replace(/^\[(.*)\]$/, '$1'))
  .refine(
    (host) => /^[\w.-]{1,253}$/.test(host) || z.ipv6().safeParse(host).success,
    'must be a host’s name or address alone, without a scheme or a port',
  );

export const Port = z.int().min(1).max(65_535);

/** An empty one is none. */
export const Password = z
  .string()
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must be one line without control characters')
  .transform((password) => (password === '' ? undefined : password))
  .optional();

export const CONNECTING = { permission: 'connections:edit', feature: 'feature:connections' } as const;

/** An address that an admin entered may be private. */
export function guardOf(trusted: boolean, { allowHosts }: Settings): SocketGuard {
  return socketGuard(trusted ? 'anywhere' : allowHosts);
}

const CODES: Record<FaultKind, RefusalCode> = {
  unreachable: 'effect_failed',
  refused: 'effect_failed',
  revoked: 'effect_failed',
  not_found: 'not_found',
  conflict: 'conflict',
  rate_limited: 'rate_limited',
  unknown: 'outcome_unknown',
};

/** Throws a platform's fault as a refusal. */
export function refuse(error: unknown): never {
  if (!(error instanceof PlatformFault)) throw error;
  const { kind, message, retryAfterSeconds } = error;
  const advice =
    kind === 'unknown' ? ' It may have been done, and was not tried again: check before you repeat it.' : '';
  const retry = retryAfterSeconds === undefined ? '' : ` Retry in ${retryAfterSeconds} s.`;
  throw new Refusal(CODES[kind], message + advice + retry, { retryAfterSeconds });
}
