import { jsonSchemaOf, query } from '@stagedoor/gate';
import { ALL_RIGHTS, ChannelRef, listOf } from '@stagedoor/kernel';
import { z } from 'zod';
import { NODE_TYPES } from './node-types';

const DESCRIPTIONS = NODE_TYPES.map(
  ({
    type,
    title,
    summary,
    right,
    trigger,
    action,
    settings,
    templates = {},
    gives = [],
    forks = false,
  }) => ({
    type,
    kind: trigger ? ('trigger' as const) : action ? ('action' as const) : ('logic' as const),
    title,
    summary,
    right: right ?? null,
    settings: jsonSchemaOf(settings, 'input'),
    takesVariables: Object.keys(templates),
    gives: gives.map((name) => (trigger ? name : `ID.${name}`)),
    forks,
  }),
);

export const listNodeTypes = query({
  name: 'automation_node_types',
  title: 'List the types of node',
  summary:
    'List every type of node, with the JSON Schema of its settings, its right and its variables. Read this before you build an automation. {{channel}} is always there.',
  input: z.strictObject({ channel: ChannelRef }),
  output: listOf(
    z.object({
      type: z.string(),
      kind: z.enum(['trigger', 'logic', 'action']),
      title: z.string(),
      summary: z.string(),
      right: z.enum(ALL_RIGHTS).nullable(),
      allowed: z.boolean().describe('Whether you hold that right here.'),
      settings: z.record(z.string(), z.unknown()),
      takesVariables: z.array(z.string()).describe('The settings that may hold {{variables}}.'),
      gives: z
        .array(z.string())
        .describe('The variables for the nodes after it. ID stands for the node’s id.'),
      forks: z.boolean().describe('Whether an edge from it may have `when: "no"`.'),
    }),
  ),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  callers: ['person', 'app'],
  handle: (_, { holds }) => ({
    items: DESCRIPTIONS.map((one) => ({ ...one, allowed: one.right === null || holds(one.right) })),
  }),
});
