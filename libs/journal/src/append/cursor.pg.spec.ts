import { expect, it } from '@jest/globals';
import { eventually, pause, switchChat, useServer } from '@stagedoor/testing';
import fc from 'fast-check';
import { Journal } from '../journal';
import { SETTLED, START } from './cursor';

const server = useServer({}, 'api');

const Append = fc.record({
  stream: fc.nat(7),
  delay: fc.nat(20),
  rollsBack: fc.nat(4).map((roll) => roll === 0),
});
const WRITERS = fc.sample(fc.array(Append, { minLength: 8, maxLength: 8 }), { seed: 1, numRuns: 32 });

async function write(channels, appends) {
  for (const { stream, delay, rollsBack } of appends) {
    const append = server.get(Journal).transact(async (work) => {
      await switchChat.toggle(work, channels[stream]);
      work.write(async () => {
        await pause(delay);
        if (rollsBack) throw new Error('Rolled back.');
      });
    });
    await (rollsBack ? append.catch(() => undefined) : append);
  }
}

/** Follows the journal while 32 writers append, and returns what was seen and what was committed. */
async function follow(condition) {
  const read = ({ tx, seq }) =>
    server.sql(`SELECT tx, seq FROM events WHERE (tx, seq) > ($1, $2) AND ${condition} ORDER BY tx, seq`, [
      tx,
      seq,
    ]);
  const { owner } = await server.owner();
  const channels = await Promise.all(Array.from({ length: 8 }, () => owner.createChannel()));
  const seen = [];
  let writing = true;
  const writers = Promise.all(WRITERS.map((appends) => write(channels, appends))).finally(
    () => (writing = false),
  );
  while (writing) seen.push(...(await read(seen.at(-1) ?? START)));
  await writers;

  const committed = await server.sql('SELECT stream, seq FROM events ORDER BY stream, version');
  const [last] = await server.sql('SELECT seq FROM events ORDER BY tx DESC, seq DESC LIMIT 1');
  await eventually(async () => {
    seen.push(...(await read(seen.at(-1) ?? START)));
    expect(seen.map(({ seq }) => seq)).toContain(last.seq);
  });
  return { seen: seen.map(({ seq }) => seq), committed };
}

it('a reader sees each committed event once, in the order of its stream', async () => {
  const { seen, committed } = await follow(SETTLED);
  const streamOf = new Map(committed.map(({ seq, stream }) => [seq, stream]));
  const byStream = (a, b) =>
    Number(streamOf.get(a) > streamOf.get(b)) - Number(streamOf.get(a) < streamOf.get(b));

  expect(committed.length).toBeGreaterThan(150);
  expect(seen.toSorted(byStream)).toEqual(committed.map(({ seq }) => seq));
});

it('a reader that does not stay below the oldest running transaction skips events', async () => {
  const { seen, committed } = await follow('true');
  expect(seen.length).toBeLessThan(committed.length);
});
