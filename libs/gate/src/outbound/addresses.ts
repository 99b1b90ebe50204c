import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export type AllowedHost = { readonly name: string } | { readonly range: [Address, number] };

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Reads a host name, an address or a CIDR range. */
export function parseAllowedHost(text: string): AllowedHost | undefined {
  const bare = text.replace(/^\[(.*)\]$/, '$1');
  if (isIP(bare)) {
    const address = ipaddr.process(bare);
    return { range: [address, address.kind() === 'ipv4' ? 32 : 128] };
  }
  if (isIP(bare.split('/')[0] ?? '')) {
    return ipaddr.isValidCIDR(bare) ? { range: ipaddr.parseCIDR(bare) } : undefined;
  }
  return /^([\w-]+\.)*[\w-]*[a-z][\w-]*\.?$/i.test(bare) ? { name: canonical(bare) } : undefined;
}

/** Whether we may connect to an address, which `host` resolved to if it is given. */
export function mayReach(text: string, host: string | undefined, allowed: readonly AllowedHost[]): boolean {
  const address = ipaddr.process(text);
  const isPublic = address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
  return isPublic || isListed(text, host, allowed);
}

export function isListed(text: string, host: string | undefined, list: readonly AllowedHost[]): boolean {
  const address = ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
  return list.some((entry) =>
    'name' in entry
      ? host !== undefined && canonical(host) === entry.name
      : entry.range[0].kind() === address?.kind() && address.match(entry.range),
  );
}

function canonical(name: string): string {
  return name.toLowerCase().replace(/\.$/, '');
}

/** Who a visitor counts as. One subscriber has a whole /64 of IPv6. What is not an address stays as it is. */
export function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return (
    parsed.kind() === 'ipv4'
      ? parsed
      : ipaddr.IPv6.networkAddressFromCIDR(`${address.split('%')[0] ?? ''}/64`)
  ).toString();
}
