import { describe, expect, it } from '@jest/globals';
import { GroupCommit } from './group-commit';

function recording(limits) {
  const batches = [];
  const group = new GroupCommit(async (items) => {
    batches.push(items);
    if (items.includes('poison')) throw new Error('The database is away.');
    return items.map((item) => item.toUpperCase());
  }, limits);
  return { batches, submitAll: (items) => Promise.allSettled(items.map((item) => group.submit(item))) };
}

describe('group commit', () => {
  it('flushes at once when idle, gathers during a flush, and gives each item its own verdict', async () => {
    const { batches, submitAll } = recording();
    const verdicts = await submitAll(['a', 'b', 'c']);
    expect(batches).toEqual([['a'], ['b', 'c']]);
    expect(verdicts.map(({ value }) => value)).toEqual(['A', 'B', 'C']);
  });

  it('fails the items of a failed flush, and no others', async () => {
    const { submitAll } = recording({ batch: 2, queue: 10 });
    const verdicts = await submitAll(['a', 'poison', 'b', 'c']);
    expect(verdicts.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected', 'fulfilled']);
  });

  it('refuses what its queue has no room for', async () => {
    const { batches, submitAll } = recording({ batch: 10, queue: 2 });
    const verdicts = await submitAll(['a', 'b', 'c', 'd']);
    expect(verdicts[3].reason).toMatchObject({ code: 'unavailable', remedy: { retryAfterSeconds: 1 } });
    expect(batches.flat()).toEqual(['a', 'b', 'c']);
  });
});
