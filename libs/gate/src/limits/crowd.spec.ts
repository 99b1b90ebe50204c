import { EventEmitter } from 'node:events';
import { describe, expect, it } from '@jest/globals';
import { Metrics } from '../health/metrics';
import { Crowd } from './crowd';

function crowd() {
  const subject = new Crowd(new Metrics());
  return (caller, count = 1, closed = false) =>
    Array.from({ length: count }, () => {
      const response = Object.assign(new EventEmitter(), { closed });
      subject.enter(caller, response);
      return response;
    });
}

const refusal = (code) => expect.objectContaining({ code, remedy: { retryAfterSeconds: 1 } });

describe('a node', () => {
  it('works on 100 requests of one caller, and on the next once one has ended', () => {
    const enter = crowd();
    const [first] = enter('noisy', 100);

    expect(() => enter('noisy')).toThrow(refusal('rate_limited'));
    enter('quiet');
    first.emit('close');
    enter('noisy');
  });

  it('keeps its second half for those who have few', () => {
    const enter = crowd();
    enter('busy', 10);
    for (let caller = 0; caller < 49; caller++) enter(`other ${caller}`, 10);

    expect(() => enter('busy')).toThrow('At most 10');
    enter('quiet');
  });

  it('turns everyone away when it is full', () => {
    const enter = crowd();
    for (let caller = 0; caller < 1000; caller++) enter(`other ${caller}`);

    expect(() => enter('quiet')).toThrow(refusal('unavailable'));
  });

  it('reads one body of 10 MB at a time from a caller, and small ones beside it', () => {
    const subject = new Crowd(new Metrics());
    const send = (bytes) =>
      subject.admitBody('noisy', { headers: { 'content-length': String(bytes) } }, new EventEmitter());
    send(10 * 2 ** 20);
    send(1000);

    expect(() => send(10 * 2 ** 20)).toThrow(refusal('rate_limited'));
  });

  it('keeps no place for a caller who has hung up', () => {
    expect(crowd()('gone', 200, true)).toHaveLength(200);
  });
});
