import { describe, expect, it } from '@jest/globals';
import { later, SECOND } from '@stagedoor/kernel';
import { DAWN } from '@stagedoor/testing/given';
import { firstBeat, isMissed, nextBeat } from '../trigger/schedule';
import { plan } from './plan';

const second = (number) => later(DAWN, number * SECOND);
const step = (node, status = 'succeeded', until = null) => ({ node, status, until, detail: status });

// t branches into a and b, which join at c. The other trigger, u, leads to c too.
const GRAPH = {
  nodes: [...'cbatu'].map((id) => ({ id })),
  edges: ['ta', 'tb', 'ac', 'bc', 'uc'].map(([from, to]) => ({ from, to })),
};
const next = (...steps) => plan(GRAPH, ['t'], steps, DAWN);

describe('a run', () => {
  it('goes on along one branch while another waits', () => {
    expect(next(step('t'), step('b', 'waiting', second(5)))).toMatchObject({
      kind: 'perform',
      node: { id: 'a' },
    });
  });

  it('joins once every branch of this run has succeeded', () => {
    expect(next(step('t'), step('a'), step('b', 'waiting', second(5)))).toEqual({
      kind: 'wait',
      until: second(5),
    });
    expect(next(step('t'), step('a'), step('b'))).toMatchObject({ kind: 'perform', node: { id: 'c' } });
  });

  it('skips what follows a failure, says why, and ends as failed', () => {
    const steps = [step('t'), step('b'), step('a', 'failed')];
    expect(next(...steps)).toMatchObject({
      kind: 'skip',
      outcome: { detail: '“a” before it did not succeed.' },
    });
    expect(next(...steps, step('c', 'skipped'))).toMatchObject({
      kind: 'finish',
      outcome: { status: 'failed' },
    });
  });

  it('never repeats an effect whose worker was lost', () => {
    expect(next(step('t'), step('a', 'running', DAWN))).toMatchObject({
      kind: 'close',
      outcome: { status: 'unknown' },
    });
  });
});

describe('a schedule', () => {
  const beats = (expression, from, count) => {
    const schedule = { expression, timeZone: 'Europe/Berlin' };
    const times = [firstBeat(schedule, new Date(from))];
    while (times.length < count) times.push(nextBeat({ schedule, dueAt: times.at(-1) }, times.at(-1)));
    return times.map((time) => time.toISOString().slice(5, 16));
  };

  it('follows the clocks of its time zone when they change', () => {
    expect(beats('0 20 * * *', '2027-03-27T00:00Z', 2)).toEqual(['03-27T19:00', '03-28T18:00']);
  });

  it('fires once on a day that has its time twice, and once on a day that lacks it', () => {
    expect(beats('30 2 * * *', '2027-10-30T12:00Z', 2)).toEqual(['10-31T00:30', '11-01T01:30']);
    expect(beats('30 2 * * *', '2027-03-27T12:00Z', 2)).toEqual(['03-28T01:30', '03-29T00:30']);
  });

  it('is missed when it is long overdue, which a timer never is', () => {
    const due = (schedule, seconds) => isMissed({ schedule, dueAt: DAWN }, second(seconds));
    expect([
      due({ expression: '' }, 299),
      due({ expression: '' }, 301),
      due({ everySeconds: 1 }, 301),
    ]).toEqual([false, true, false]);
  });
});

describe('a timer', () => {
  const timer = { dueAt: DAWN, schedule: { everySeconds: 60 } };

  it('keeps its rhythm when it fires late', () => {
    expect(nextBeat(timer, second(7))).toEqual(second(60));
  });

  it('does not make up for the beats that it missed', () => {
    expect(nextBeat(timer, second(1000))).toEqual(second(1060));
  });
});
