import { expect, it } from '@jest/globals';
import { channels, people } from '@stagedoor/accounts';
import { digestOf } from '@stagedoor/gate';
import { ALL_FEATURES, checkAccess, DAY, demandOf, later, Refusal } from '@stagedoor/kernel';
import { DAWN } from '@stagedoor/testing/given';
import fc from 'fast-check';
import { apps } from '../app/app';
import { authorityOf } from './authority';
import { connections } from './connection';
import {
  addChannel,
  consent,
  grantAccess,
  refresh,
  removeChannel,
  revoke,
  switchWrite,
} from './connection.rules';

// The model below knows nothing of the product's deciders or of its rule. Both are told the same history.
const CHANNELS = ['north', 'south'];
const MAY = {
  read: ['automations:read'],
  automations: ['automations:create'],
  automations_admin: ['automations:create', 'automations:edit'],
  viewer: ['automations:read'],
  administrator: ['automations:read', 'automations:create', 'automations:edit'],
};
const RIGHTS = MAY.administrator;

const channel = fc.constantFrom(...CHANNELS);
const on = fc.boolean();
const step = (kind, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), ...fields }),
});
const Consent = step('consent', 3, {
  groups: fc.subarray(['read', 'automations', 'automations_admin'], { minLength: 1 }),
  selected: fc.subarray(CHANNELS, { minLength: 1 }),
  on,
});
const Step = fc.oneof(
  Consent,
  step('role', 6, { channel, role: fc.constantFrom('administrator', 'viewer', 'custom', undefined) }),
  step('customRights', 3, { channel, rights: fc.subarray([...RIGHTS, 'apikeys:create']) }),
  step('connecting', 3, { channel, role: fc.constantFrom('administrator', 'viewer'), on }),
  step('feature', 3, { channel, feature: fc.constantFrom('feature:mcp_server', 'feature:automations'), on }),
  step('withhold', 1, { channel, on }),
  step('write', 4, { channel, on }),
  step('select', 3, { channel, on }),
  step('wait', 5, { days: fc.constantFrom(1, 6, 7, 23, 29, 30) }),
  step('refresh', 5),
  step('end', 1, { how: fc.constantFrom('disconnect', 'reset', 'block') }),
);

class Model {
  day = 0;
  places = Object.fromEntries(
    CHANNELS.map((id) => [
      id,
      { role: 'administrator', custom: [], connects: { administrator: true }, off: {} },
    ]),
  );

  get live() {
    const { over, risky, since, refreshed } = this.grant;
    return !over && this.day < since + (risky ? 30 : 90) && this.day < refreshed + (risky ? 7 : 30);
  }

  apply({ kind, channel: id, ...step }) {
    const place = this.places[id];
    const writes = this.grant?.writes;
    if (kind === 'consent') {
      this.grant = {
        rights: step.groups.flatMap((group) => MAY[group]),
        risky: step.groups.includes('automations_admin'),
        writes: Object.fromEntries(step.selected.map((one) => [one, step.on])),
        stale: new Set(),
        since: this.day,
        refreshed: this.day,
      };
    }
    if (kind === 'role' && step.role && !place.role && id in writes) this.grant.stale.add(id);
    if (kind === 'select' && !step.on) this.grant.stale.delete(id);
    if (kind === 'role') place.role = step.role;
    if (kind === 'customRights') place.custom = step.rights;
    if (kind === 'connecting') place.connects[step.role] = step.on;
    if (kind === 'feature') place.off[step.feature] = !step.on;
    if (kind === 'withhold') place.off.withheld = step.on;
    if (kind === 'write' && id in writes) writes[id] = step.on;
    if (kind === 'select') void (step.on ? (writes[id] ??= false) : delete writes[id]);
    if (kind === 'wait') this.day += step.days;
    if (kind === 'refresh' && this.live) this.grant.refreshed = this.day;
    if (kind === 'end') this.grant.over = true;
  }

  verdict(id, right) {
    const { role, custom, connects, off } = this.places[id];
    if (!this.live) return 'connection_ended';
    if (!role || !(id in this.grant.writes) || this.grant.stale.has(id)) return 'channel_not_found';
    if (!this.grant.rights.includes(right)) return 'right_not_granted';
    const held = role === 'custom' ? custom : [...MAY[role], connects[role] && 'apikeys:create'];
    if (!held.includes(right) || !held.includes('apikeys:create')) return 'role_lacks_right';
    if (Object.values(off).includes(true)) return 'feature_off';
    return right !== 'automations:read' && !this.grant.writes[id] ? 'write_switch_off' : 'allowed';
  }
}

/** The product's streams, in memory, behind as much of a `Work` as reading needs. */
class Streams {
  now = DAWN;
  states = new Map();

  constructor() {
    this.add(people, 'person', 'PersonRegistered');
    for (const id of CHANNELS) {
      this.add(channels, id, 'ChannelCreated', { name: id, features: ALL_FEATURES });
      this.add(channels, id, 'RoleSaved', { role: 'custom', title: 'Custom', rights: [] });
      this.add(channels, id, 'RoleGiven', { member: 'person', role: 'administrator' });
    }
  }

  load = (decider, id) => this.states.get(`${decider.name}:${id}`);
  validUntil = () => undefined;

  add(decider, id, type, data = {}) {
    this.states.set(
      `${decider.name}:${id}`,
      decider.evolve(this.load(decider, id), { type, data, at: this.now, call: 'call' }),
    );
  }

  decide(rule) {
    try {
      for (const { type, data } of rule(this.load(connections, 'id'), { at: this.now }))
        this.add(connections, 'id', type, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  apply({ kind, channel: id, ...step }) {
    const app = digestOf('app');
    this.now = later(this.now, 1);
    if (kind === 'consent') {
      const counts = {
        lockouts: this.load(people, 'person').lockouts.length,
        blocks: this.load(apps, app)?.blocks.length ?? 0,
      };
      const selected = step.selected.map((one) => ({ id: one, write: step.on }));
      this.decide(
        consent({
          owner: 'person',
          app: 'app',
          appName: '',
          redirect: '',
          groups: step.groups,
          channels: selected,
          ...counts,
        }),
      );
      this.decide(grantAccess);
    }
    if (kind === 'role')
      this.add(channels, id, step.role ? 'RoleGiven' : 'MemberRemoved', { member: 'person', ...step });
    if (kind === 'customRights') this.add(channels, id, 'RoleSaved', { role: 'custom', ...step });
    if (kind === 'connecting') this.add(channels, id, 'ConnectingSwitched', step);
    if (kind === 'feature') this.add(channels, id, 'FeatureSwitched', step);
    if (kind === 'withhold')
      this.add(channels, id, 'FeatureWithheld', { feature: 'feature:automations', withheld: step.on });
    if (kind === 'write') this.decide(switchWrite(id, step.on));
    if (kind === 'select') this.decide((step.on ? addChannel : removeChannel)(id));
    if (kind === 'wait') this.now = later(this.now, step.days * DAY);
    if (kind === 'refresh') this.decide(refresh);
    if (step.how === 'disconnect') this.decide(revoke('disconnected'));
    if (step.how === 'reset') this.add(people, 'person', 'PasswordReset');
    if (step.how === 'block') this.add(apps, app, 'AppBlocked');
  }

  async verdict(id, permission) {
    const operation = {
      kind: permission === 'automations:read' ? 'query' : 'command',
      guard: { permission, feature: 'feature:automations' },
    };
    return checkAccess(await authorityOf(this, 'id', id), demandOf(operation, id))?.code ?? 'allowed';
  }
}

it('the access rule agrees with an independent model after each step of a random history', async () => {
  const seen = new Set();
  const agrees = fc.asyncProperty(
    Consent.arbitrary,
    fc.array(Step, { maxLength: 30, size: 'max' }),
    async (first, rest) => {
      const [model, streams] = [new Model(), new Streams()];
      for (const next of [first, ...rest]) {
        model.apply(next);
        streams.apply(next);
        const questions = CHANNELS.flatMap((id) => RIGHTS.map((right) => [id, right]));
        const verdicts = questions.map((question) => model.verdict(...question));
        expect(await Promise.all(questions.map((question) => streams.verdict(...question)))).toEqual(
          verdicts,
        );
        for (const verdict of verdicts) seen.add(verdict);
      }
    },
  );
  await fc.assert(agrees, { seed: 1, numRuns: 400 });
  expect(seen.size).toBe(7);
});
