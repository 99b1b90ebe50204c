import { isLoopback } from '@stagedoor/gate';

/** Where a redirect leads, as a person can judge it: a host, or another program's scheme. */
export function destinationOf(redirect: string): { returnsTo: string; local: boolean } {
  const { protocol, hostname } = new URL(redirect);
  return /^https?:$/.test(protocol)
    ? { returnsTo: hostname, local: isLoopback(redirect) }
    : { returnsTo: `${protocol}//${hostname}`, local: true };
}
