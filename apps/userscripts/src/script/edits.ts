import { Failure } from './script';

interface Edit {
  readonly oldText: string;
  readonly newText: string;
}

interface Applied {
  readonly strategy: 'exact' | 'trimmed-indent' | 'whitespace-normalized';
  readonly line: number;
}

interface Place {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function indentOf(lines: readonly string[]): string {
  const indents = lines
    .filter((line) => line.trim() !== '')
    .map((line) => line.slice(0, line.length - line.trimStart().length));
  return indents.sort((a, b) => a.length - b.length)[0] ?? '';
}

function dedent(text: string): string {
  const lines = text.split('\n');
  const { length } = indentOf(lines);
  return lines.map((line) => line.slice(length)).join('\n');
}

/** Two are enough to know that it is not one. */
function exactly(code: string, { oldText, newText }: Edit): Place[] {
  const first = code.indexOf(oldText);
  return (first < 0 ? [] : [first, code.indexOf(oldText, first + 1)])
    .filter((start) => start >= 0)
    .map((start) => ({ start, end: start + oldText.length, text: newText }));
}

function byLines(code: string, { oldText, newText }: Edit): Place[] {
  const normal = (line: string): string => line.trim().replace(/\s+/g, ' ');
  const lines = code.split('\n');
  const wanted = oldText.trim().split('\n');
  const flat = `\n${lines.map(normal).join('\n')}\n`;
  return exactly(flat, { oldText: `\n${wanted.map(normal).join('\n')}\n`, newText }).map((found) => {
    const first = flat.slice(0, found.start).split('\n').length - 1;
    const target = lines.slice(first, first + wanted.length);
    const start = lines.slice(0, first).reduce((sum, { length }) => sum + length + 1, 0);
    const text = dedent(newText.replace(/^\n|\n$/g, '')).replace(/^(?=.)/gm, indentOf(target));
    return { start, end: start + target.join('\n').length, text };
  });
}

const STRATEGIES: [Applied['strategy'], (code: string, edit: Edit) => Place[]][] = [
  ['exact', exactly],
  [
    'trimmed-indent',
    (code, { oldText, newText }) => exactly(code, { oldText: dedent(oldText), newText: dedent(newText) }),
  ],
  ['whitespace-normalized', byLines],
];

function locate(code: string, edit: Edit, index: number): Place & Pick<Applied, 'strategy'> {
  const fail = (message: string): Failure =>
    new Failure('EDIT_FAILED', message, { index, note: 'Nothing was saved.' });
  if (edit.oldText === '' || edit.oldText === edit.newText)
    throw fail('oldText must not be empty, and must differ from newText.');
  for (const [strategy, find] of STRATEGIES) {
    const [place, another] = find(code, edit);
    if (another) throw fail('oldText fits several places. Add the lines around it.');
    if (place) return { ...place, strategy };
  }
  throw fail('oldText is not in the script. Read it again with get.');
}

/** In order, and all or none. A script that was saved on Windows keeps its line ends. */
export function applyEdits(source: string, edits: readonly Edit[]): { code: string; applied: Applied[] } {
  const unix = (text: string): string => text.replaceAll('\r\n', '\n');
  let code = unix(source);
  const applied = edits.map(({ oldText, newText }, index) => {
    const { start, end, text, strategy } = locate(
      code,
      { oldText: unix(oldText), newText: unix(newText) },
      index,
    );
    code = code.slice(0, start) + text + code.slice(end);
    return { strategy, line: code.slice(0, start).split('\n').length };
  });
  return { code: source.includes('\r\n') ? code.replaceAll('\n', '\r\n') : code, applied };
}
