import { connections } from '@stagedoor/connections';
import type { CallContext } from '@stagedoor/gate';
import { checkAccess, demandOf, Time } from '@stagedoor/kernel';
import { z } from 'zod';
import { needsOf, Node, visibleNodes } from '../graph/graph';
import { takeStep } from '../run/step.operation';
import { isOwn, type Automation } from './automation';
import { backingOf } from './backing';
import { GraphVault } from './graph-vault';

export const AutomationSummary = z.object({
  id: z.string(),
  name: z.string(),
  enabled: z.boolean(),
  blocked: z.string().nullable().describe('Why it cannot act although it is on, if so.'),
  own: z.boolean().describe('Whether you can change it without the right automations:edit.'),
  sponsors: z.array(z.string()).describe('The names of the apps on whose connections it runs.'),
  stoppedWith: z.string().nullable().describe('The app whose ended connection switched it off, if one did.'),
  createdAt: Time,
  changedAt: Time,
});

export const AutomationDetail = AutomationSummary.extend({
  nodes: z.array(Node).describe('Without the right automations:edit, a webhook shows only its `host`.'),
  edges: z.array(z.object({ from: z.string(), to: z.string() })),
});

export async function describe(
  id: string,
  automation: Automation,
  { work, use, holds }: CallContext,
): Promise<z.input<typeof AutomationDetail>> {
  const { name, enabled, channel, stoppedWith, createdAt, changedAt } = automation;
  const { nodes, edges } = use(GraphVault).open(automation);
  const { authorities, sponsors } = await backingOf(work, id, automation);
  const demand = demandOf(takeStep, channel, needsOf(nodes));
  const obstacle = authorities.map((authority) => checkAccess(authority, demand)).find(Boolean);
  const appName = async (connection: string): Promise<string> =>
    (await work.load(connections, connection))?.appName ?? 'Unnamed app';
  return {
    id,
    name,
    enabled,
    blocked: (enabled ? obstacle?.message : undefined) ?? null,
    own: isOwn(automation, work.origin),
    sponsors: await Promise.all(sponsors.map(appName)),
    stoppedWith: stoppedWith === null ? null : await appName(stoppedWith),
    createdAt: createdAt.toISOString(),
    changedAt: changedAt.toISOString(),
    nodes: visibleNodes(nodes, holds),
    edges,
  };
}
