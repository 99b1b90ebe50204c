import { expect, it } from '@jest/globals';
import { serversIn } from './client-config';

const ENTRY = '"notes": { "url": "https://notes.example/mcp" }';

it.each([
  ['Claude’s or Cursor’s', `{"mcpServers": {${ENTRY}}}`],
  ['VS Code’s', `{"inputs": [], "servers": {${ENTRY}}}`],
  ['VS Code’s settings', `{"editor.tabSize": 2, "mcp": {"servers": {${ENTRY}}}}`],
  ['a project in Claude Code’s', `{"projects": {"/home/project": {"mcpServers": {${ENTRY}}}}}`],
  [
    'a byte-order mark, comments, trailing commas and CRLF',
    `\uFEFF// Mine\r\n{"mcpServers": { /* the one */ ${ENTRY},\r\n},}`,
  ],
  ['only the key and its value', `"mcpServers": {${ENTRY}}, // copied`],
])('a file is read with %s', (_, text) => {
  expect(serversIn(text)).toEqual([['notes', { url: 'https://notes.example/mcp' }]]);
});

it.each([
  ['comma expected on line 3', `{"mcpServers": {\n${ENTRY}\n${ENTRY}}}`],
  ['no servers under', '{"name": "package"}'],
  ['value expected on line 1', ''],
])('a file is refused with “%s”', (cause, text) => {
  expect(() => serversIn(text)).toThrow(cause);
});
