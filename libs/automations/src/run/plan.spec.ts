import { describe, expect, it } from '@jest/globals';
import { later, SECOND } from '@stagedoor/kernel';
import { DAWN } from '@stagedoor/testing/given';
import { plan } from './plan';
import { nextBeat } from './timers';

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
    expect(next(...steps)).toMatchObject({ kind: 'skip', detail: '“a” before it did not succeed.' });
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

describe('a timer', () => {
  const timer = { dueAt: DAWN, everySeconds: 60 };

  it('keeps its rhythm when it fires late', () => {
    expect(nextBeat(timer, second(7))).toEqual(second(60));
  });

  it('does not make up for the beats that it missed', () => {
    expect(nextBeat(timer, second(1000))).toEqual(second(1060));
  });
});
