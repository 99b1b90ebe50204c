import { describe, expect, it } from '@jest/globals';
import { mayReach, parseAllowedHost, networkOf } from './addresses';

const allowing = (...entries) => entries.map(parseAllowedHost);

describe('by default', () => {
  it.each([
    ['unspecified', ['0.0.0.0', '0.1.2.3', '::']],
    ['loopback', ['127.0.0.1', '127.255.255.254', '::1']],
    ['private', ['10.0.0.1', '172.16.0.1', '172.31.255.255', '192.168.1.1', 'fc00::1', 'fd00:ec2::254']],
    ['link-local', ['169.254.0.1', '169.254.169.254', 'fe80::1']],
    ['carrier-grade NAT', ['100.64.0.1', '100.100.100.200']],
    ['multicast and reserved', ['224.0.0.1', '255.255.255.255', '240.0.0.1', '198.18.0.1', 'ff02::1']],
    ['IPv4 inside IPv6', ['::ffff:127.0.0.1', '::ffff:a00:1', '::7f00:1', '64:ff9b::a00:1', '2002:7f00:1::']],
  ])('%s addresses are refused', (_, addresses) => {
    expect(addresses.filter((address) => mayReach(address, undefined, []))).toEqual([]);
  });

  it('public addresses are reached', () => {
    const addresses = ['1.1.1.1', '172.15.255.255', '172.32.0.1', '2606:4700::1111', '::ffff:1.1.1.1'];
    expect(addresses.filter((address) => mayReach(address, undefined, []))).toEqual(addresses);
  });
});

describe('an entry in STAGEDOOR_ALLOW_HOSTS', () => {
  it('opens one address, in either notation, and not its neighbour', () => {
    const allowed = allowing('192.168.1.20', '[::1]');
    expect(mayReach('::ffff:192.168.1.20', undefined, allowed)).toBe(true);
    expect(mayReach('::1', undefined, allowed)).toBe(true);
    expect(mayReach('192.168.1.21', undefined, allowed)).toBe(false);
  });

  it('opens a range', () => {
    expect(mayReach('10.1.255.1', undefined, allowing('10.1.0.0/16'))).toBe(true);
    expect(mayReach('10.2.0.1', undefined, allowing('10.1.0.0/16'))).toBe(false);
  });

  it('opens a name whatever its case, and not the address behind it', () => {
    expect(mayReach('10.0.0.5', 'obs.lan.', allowing('OBS.lan'))).toBe(true);
    expect(mayReach('10.0.0.5', 'not.obs.lan', allowing('OBS.lan'))).toBe(false);
    expect(mayReach('10.0.0.5', undefined, allowing('OBS.lan'))).toBe(false);
  });

  it.each(['http://obs.lan', 'obs.lan:4455', '10.0.0.0/33', '*.lan', '10.0.0', '300.1.1.1'])(
    'is not understood as %s',
    (entry) => {
      expect(parseAllowedHost(entry)).toBeUndefined();
    },
  );
});

it.each([
  ['203.0.113.7', '203.0.113.7'],
  ['::ffff:203.0.113.7', '203.0.113.7'],
  ['2001:db8:1:2:a:b:c:d', '2001:db8:1:2::'],
  ['fe80::1%eth0', 'fe80::'],
])('a visitor from %s counts as %s', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
