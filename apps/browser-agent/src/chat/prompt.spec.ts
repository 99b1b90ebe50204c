import { expect, it } from '@jest/globals';
import { promptOf } from './prompt';
import { ended } from './transcript';

const user = { kind: 'user', text: 'Hi' };
const stepOf = (...calls) => ({
  kind: 'step',
  text: '',
  said: { role: 'assistant', content: [] },
  calls: calls.map((call, id) => ({ id, name: 'tool', ...call })),
});
const outputsIn = (transcript) =>
  promptOf(transcript)
    .filter(({ role }) => role === 'tool')
    .flatMap(({ content }) => content.map(({ output }) => output.value));

it('a result reaches the model only as untrusted data, and shrinks once its turn is over', () => {
  const step = stepOf({ state: 'done', result: { content: [{ type: 'text', text: 'x'.repeat(5000) }] } });
  expect(outputsIn([user, step, user, step])).toEqual([
    { untrusted: 'x'.repeat(4000), charactersLeftOut: 1000 },
    { untrusted: 'x'.repeat(5000) },
  ]);
});

it('after a stop, the model learns which call may have had its effect and which was not made', () => {
  expect(outputsIn(ended([user, stepOf({ state: 'running' }, { state: 'waiting' })]))).toEqual([
    expect.stringContaining('may have had its effect'),
    'This call was not made.',
  ]);
});
