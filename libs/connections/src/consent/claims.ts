import { isLoopback } from '@stagedoor/gate';
import { UNPRINTABLE } from '@stagedoor/kernel';

/** An app's name for itself, cut down to one printable line. */
export function claimedName(name: string | undefined): string {
  const line = (name ?? '').replace(UNPRINTABLE, ' ').trim().slice(0, 100).toWellFormed();
  return line === '' ? 'Unnamed app' : line;
}

/** Where a redirect leads, as a person can judge it: a host, or another program's scheme. */
export function destinationOf(redirect: string): { returnsTo: string; local: boolean } {
  const { protocol, hostname } = new URL(redirect);
  return /^https?:$/.test(protocol)
    ? { returnsTo: hostname, local: isLoopback(redirect) }
    : { returnsTo: `${protocol}//${hostname}`, local: true };
}
