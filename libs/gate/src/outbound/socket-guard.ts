import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { mayReach, type AllowedHost } from './addresses';
import { PrivateAddress } from './outbound-error';

/** For a socket of one's own. It takes both: Node looks nothing up for a host that is an address. */
export interface SocketGuard {
  readonly check: (host: string) => PrivateAddress | undefined;
  readonly lookup: LookupFunction;
}

export function socketGuard(allowed: readonly AllowedHost[] | 'anywhere'): SocketGuard {
  const passes = (address: string, host?: string): boolean =>
    allowed === 'anywhere' || mayReach(address, host, allowed);
  return {
    check: (host) => (isIP(host) && !passes(host) ? new PrivateAddress(host) : undefined),
    lookup(host, options, done) {
      lookup(host, { ...options, all: true }, (error, found) => {
        const addresses = error ? [] : found.filter(({ address }) => passes(address, host));
        const [first] = addresses;
        if (!first) done(error ?? new PrivateAddress(host), []);
        else done(null, options.all ? addresses : first.address, first.family);
      });
    },
  };
}
