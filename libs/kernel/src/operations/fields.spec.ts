import { describe, expect, it } from '@jest/globals';
import { Name } from './fields';

describe('a name', () => {
  it.each([
    ['spaces around it', '  Café Olé \n'],
    ['a no-break space around it', '\u00a0Café Olé\u00a0'],
    ['accents typed as two characters', 'Cafe\u0301 Ole\u0301'],
  ])('is the same with %s', (_, typed) => {
    expect(Name.parse(typed)).toBe('Café Olé');
  });

  it('may hold emoji that are joined', () => {
    expect(Name.parse('👩‍🚀 crew')).toBe('👩‍🚀 crew');
  });

  it.each([
    ['   ', 'must not be empty'],
    ['x'.repeat(101), 'must be at most 100 characters'],
    ['two\nlines', 'must be one line without control characters'],
    ['gpj.\u202eexe', 'must be one line without control characters'],
  ])('is refused as %j', (typed, message) => {
    expect(Name.safeParse(typed).error.issues).toMatchObject([{ message }]);
  });
});
