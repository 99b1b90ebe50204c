import { describe, expect, it } from '@jest/globals';
import { readExtensionId } from './extension-id';
import { namespaced, namespaceOf, withUniqueNames } from './naming';
import { stateOf } from './probe';

const [ID, OWN] = ['abcdefghijklmnop'.repeat(2), 'p'.repeat(32)];

describe('an extension’s ID', () => {
  it('may have spaces around it', () => {
    expect(readExtensionId(`\u00a0 ${ID}\r\n`, OWN)).toBe(ID);
  });

  it.each([
    [ID.slice(1), 'has 31'],
    ['', 'has 0'],
    [ID.toUpperCase(), 'contains “A”'],
    [`chrome-extension://${ID}`, 'contains “r”'],
    [OWN, 'own ID'],
  ])('is not “%s”, which is explained', (typed, flaw) => {
    expect(() => readExtensionId(typed, OWN)).toThrow(flaw);
  });
});

describe('a tool’s name', () => {
  it.each([
    ['userscripts', 'set_enabled', 'userscripts_set_enabled'],
    ['Team Wiki?', 'Find.Page', 'team_wiki_find_page'],
    ['debug', 'input', 'ext_x_input'],
    ['page click', 'now', 'ext_x_now'],
    ['9lives', '…', 'ext_x_tool'],
    ['n'.repeat(30), 't'.repeat(128), `${'n'.repeat(16)}_${'t'.repeat(40)}`],
  ])('in %s, for %s, is %s', (namespace, tool, name) => {
    expect(namespaced(namespaceOf(namespace, 'ext_x'), tool)).toBe(name);
  });

  it('is never taken from its first holder, not even by a number', () => {
    const tools = ['a', 'a', 'a_2', 'a'].map((name) => ({ name }));
    expect(withUniqueNames(tools).map(({ name }) => name)).toEqual(['a', 'a_3', 'a_2', 'a_4']);
  });
});

describe('a probe', () => {
  const service = { namespace: 'notes', name: 'Notes', version: '1' };
  const reply = (status) => ({
    ok: true,
    service,
    status: { enabled: true, authorized: true, ready: true, ...status },
    more: 1,
  });

  it.each([
    ['error', undefined],
    ['error', { ok: 'yes' }],
    ['error', { ok: true, service }],
    ['error', reply({ authorized: 'true' })],
    ['refused', { ok: false, error: { code: 'UNHEARD_OF', message: 'No.' } }],
    ['endpoint-off', reply({ enabled: false, authorized: false, pendingApproval: true })],
    ['approval-pending', reply({ authorized: false, pendingApproval: true, ready: false })],
    ['not-authorized', reply({ authorized: false, ready: false })],
    ['not-ready', reply({ ready: false })],
    ['ready', reply({})],
  ])('gives %s for %j', (state, answer) => {
    expect(stateOf(answer).state).toBe(state);
  });

  it('keeps what a provider says to one short line', () => {
    const { detail } = stateOf(
      reply({ ready: false, reason: { code: 'X', message: `a\n\u202eb${'c'.repeat(9000)}` } }),
    );
    expect(detail).toBe(`a b${'c'.repeat(497)}`);
  });
});
