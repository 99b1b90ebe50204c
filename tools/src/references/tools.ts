import { jsonSchemaOf, type AnyOperation } from '@stagedoor/gate';
import { GROUPS, isWrite, ROLES } from '@stagedoor/kernel';
import { catalogue } from '@stagedoor/server';
import { code, page, table } from './markdown';

const KINDS = { default: 'default', read: 'opt-in read', write: 'write', high_risk: 'high-risk' };

export function toolReference(): string {
  const tools = catalogue.openTo('app');
  const endpoints = catalogue.openTo('person', 'visitor').filter((operation) => !tools.includes(operation));
  return page(
    'Tools',
    'Each tool with its exact guard. [Access](access.md) explains the rule and its refusals. `tools/list` and `/api/openapi.json` have the full schemas.',
    ...tools.map(section),
    '## Operations that no app can call',
    'A person calls these, and the tools above, through [the HTTP API](api.md).',
    table(
      ['Operation', 'Input', 'Guard', 'Does'],
      endpoints.map((one) => [code(one.name), inputOf(one), personalGuardOf(one), one.summary]),
    ),
    '## Permission groups',
    'The consent page leaves out a group that unlocks no tool.',
    table(
      ['Group', 'Kind', 'Shown as', 'Rights'],
      Object.entries(GROUPS).map(([name, { kind, title, rights }]) => [
        code(name),
        KINDS[kind],
        title,
        code(...rights),
      ]),
    ),
    '## Roles',
    Object.values(ROLES)
      .map(
        ({ title, rights }) =>
          `- **${title}**: ${rights === ROLES.owner.rights ? 'every right' : code(...rights)}`,
      )
      .join('\n'),
  );
}

function section(tool: AnyOperation): string {
  const { name, summary, guard, guardNote } = tool;
  const conditions =
    typeof guard === 'string'
      ? ['Guard: a live connection. It takes no channel.']
      : [
          `Granted to the connection: ${code(guard.permission)}`,
          `Held by the user’s role: ${code('apikeys:create', guard.permission)}`,
          `On in the channel: ${code('feature:mcp_server', ...(guard.feature ? [guard.feature] : []))}`,
          `Write & change: ${isWrite(tool) ? 'on' : 'not needed'}`,
        ];
  const facts = [`Input: ${inputOf(tool)}`, ...conditions, ...(guardNote ? [`Also: ${guardNote}`] : [])];
  return [`## ${code(name)}`, summary, facts.map((fact) => `- ${fact}`).join('\n')].join('\n\n');
}

function personalGuardOf({ guard, guardNote = '', callers }: AnyOperation): string {
  if (guard === 'admin') return 'admin';
  if (guard !== 'no-channel')
    return `${code(guard.permission, ...(guard.feature ? [guard.feature] : []))}. ${guardNote}`;
  return callers.includes('visitor') ? 'none' : 'signed in';
}

function inputOf({ input }: AnyOperation): string {
  const required = (jsonSchemaOf(input, 'input').required ?? []) as string[];
  return code(...Object.keys(input.shape).map((name) => (required.includes(name) ? name : `${name}?`)));
}
