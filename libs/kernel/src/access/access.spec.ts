import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { checkAccess, reachableSeats } from './access';
import { ALL_FEATURES } from './features';
import { ALL_RIGHTS } from './rights';
import { ROLES } from './roles';

const seat = { channel: 'owls', name: 'Night Owls', role: ROLES.owner, features: ALL_FEATURES };
const grant = { live: true, rights: ALL_RIGHTS, channels: [{ id: 'owls', write: true }] };
const demand = {
  channel: 'owls',
  needs: [{ right: 'automations:create' }],
  feature: 'feature:automations',
  writes: true,
};
const without = (all, one) => all.filter((item) => item !== one);

/** Each way to fail, in the order in which a refusal names them. */
const faults = [
  ['connection_ended', { grant: { live: false } }],
  ['channel_not_found', { grant: { channels: [] } }],
  ['right_not_granted', { grant: { rights: without(ALL_RIGHTS, 'automations:create') } }],
  ['role_lacks_right', { seat: { role: ROLES.moderator } }],
  ['feature_off', { seat: { features: without(ALL_FEATURES, 'feature:automations') } }],
  ['write_switch_off', { grant: { channels: [{ id: 'owls', write: false }] } }],
];

function authorityWith(...changes) {
  return {
    seats: [Object.assign({ ...seat }, ...changes.map((change) => change.seat))],
    grant: Object.assign({ ...grant }, ...changes.map((change) => change.grant)),
  };
}

describe('the access rule', () => {
  it('allows what every condition allows', () => {
    expect(checkAccess(authorityWith(), demand)).toBeUndefined();
  });

  it.each(faults)('refuses with %s when only that condition fails, and names a page', (code, fault) => {
    expect(checkAccess(authorityWith(fault), demand)).toMatchObject({
      code,
      remedy: { page: expect.stringMatching(/^\/dashboard/) },
    });
  });

  it('names the first of several conditions that fail', () => {
    fc.assert(
      fc.property(fc.subarray(faults, { minLength: 1 }), (failing) => {
        const authority = authorityWith(...failing.map(([, fault]) => fault).reverse());
        expect(checkAccess(authority, demand).code).toBe(failing[0][0]);
      }),
      { seed: 1 },
    );
  });

  it('never lets an app do what its person may not', () => {
    const rights = fc.subarray(ALL_RIGHTS);
    fc.assert(
      fc.property(rights, rights, fc.constantFrom(...ALL_RIGHTS), (held, granted, right) => {
        const seats = [{ ...seat, role: { title: 'Custom', rights: held } }];
        const asked = { ...demand, needs: [{ right }] };
        const allowed = !checkAccess({ seats, grant: { ...grant, rights: granted } }, asked);
        expect(allowed).toBe(
          held.includes(right) && granted.includes(right) && held.includes('apikeys:create'),
        );
      }),
      { seed: 2 },
    );
  });

  it('lets an app read while its write switch is off', () => {
    const authority = authorityWith({ grant: { channels: [{ id: 'owls', write: false }] } });
    expect(checkAccess(authority, { ...demand, writes: false })).toBeUndefined();
  });

  it('keeps apps, and only apps, out of a channel whose AI feature is off', () => {
    const seats = [{ ...seat, features: without(ALL_FEATURES, 'feature:mcp_server') }];
    expect(reachableSeats({ seats, grant })).toEqual([]);
    expect(reachableSeats({ seats })).toEqual(seats);
  });

  it('says which group to tick for a right that was not granted', () => {
    const needs = [{ right: 'automations:edit', neededBy: 'The webhook node “b”' }];
    const { message } = checkAccess(authorityWith({ grant: { rights: [] } }), { ...demand, needs });
    expect(message).toMatch(/^The webhook node “b” needs .*automations:edit.*“Full control of automations”/);
  });
});
