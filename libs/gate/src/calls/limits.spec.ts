import { describe, expect, it } from '@jest/globals';
import { Limits } from './limits';

const app = (connection) => ({ actor: { kind: 'app' }, connection, channel: 'owls' });
const automation = (channel) => ({ actor: { kind: 'automation' }, connection: 'a', channel });

function limits() {
  const subject = new Limits({ callsPerMinute: 600, writesPerMinute: 30 });
  return (origin, kind, { times = 1, second = 0 } = {}) => {
    for (let count = 0; count < times; count++) subject.spend(origin, { kind }, new Date(second * 1000));
  };
}

describe('limits', () => {
  it('refuse the 31st write of a minute, say when to retry, and still allow reads', () => {
    const spend = limits();
    spend(app('a'), 'command', { times: 30 });
    expect(() => spend(app('a'), 'command', { second: 15 })).toThrow(
      /30 writes a minute.*Retry in 45 seconds/,
    );
    expect(() => spend(app('a'), 'query', { second: 15 })).not.toThrow();
    expect(() => spend(app('a'), 'command', { second: 60 })).not.toThrow();
  });

  it('count writes among the 600 calls, and refused ones nowhere', () => {
    const spend = limits();
    spend(app('a'), 'command', { times: 30 });
    expect(() => spend(app('a'), 'command')).toThrow('30 writes');
    spend(app('a'), 'query', { times: 570 });
    expect(() => spend(app('a'), 'query')).toThrow('600 calls');
  });

  it('are per connection', () => {
    const spend = limits();
    spend(app('a'), 'query', { times: 600 });
    expect(() => spend(app('b'), 'query')).not.toThrow();
  });

  it('give each channel’s automations 600 effects, apart from their app’s limits', () => {
    const spend = limits();
    spend(automation('owls'), 'effect', { times: 600 });
    expect(() => spend(automation('owls'), 'effect')).toThrow('600 effects a minute');
    expect(() => spend(automation('larks'), 'effect')).not.toThrow();
    expect(() => spend(app('a'), 'command')).not.toThrow();
  });
});
