import { expect, it } from '@jest/globals';
import { applyEdits } from './edits';

const CODE = 'if (a) {\n    one(1,  2);\n    two();\n}\ntwo();\n';

it.each([
  ['exact', 2, 'one(', '$&(', CODE.replace('one(', '$$&(')],
  ['trimmed-indent', 1, '\t\tif (a) {', '\t\tif (b) {', CODE.replace('(a)', '(b)')],
  [
    'whitespace-normalized',
    2,
    'one(1, 2);\ntwo();\n',
    'if (c)\n  three();\n',
    'if (a) {\n    if (c)\n      three();\n}\ntwo();\n',
  ],
])('an edit is found as %s, also in a script from Windows', (strategy, line, oldText, newText, code) => {
  const windows = (text) => text.replaceAll('\n', '\r\n');
  expect([
    applyEdits(CODE, [{ oldText, newText }]),
    applyEdits(windows(CODE), [{ oldText, newText }]).code,
  ]).toEqual([{ code, applied: [{ strategy, line }] }, windows(code)]);
});

it.each([
  ['two();', 'several places'],
  ['four', 'not in the script'],
  ['', 'not be empty'],
  ['x', 'must differ'],
])('the edit of “%s” fails them all', (oldText, words) => {
  expect(() =>
    applyEdits(CODE, [
      { oldText: 'one', newText: 'uno' },
      { oldText, newText: 'x' },
    ]),
  ).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(words),
      details: expect.objectContaining({ index: 1 }),
    }),
  );
});
