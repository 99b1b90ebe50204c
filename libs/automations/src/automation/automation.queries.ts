import { SponsoredSummary } from '@stagedoor/connections';
import { query } from '@stagedoor/gate';
import { ChannelRef, Id, listOf, paging } from '@stagedoor/kernel';
import { z } from 'zod';
import { Edge, Node, visibleNodes } from '../graph/graph';
import { revisionOf } from './automation';
import { AutomationStore } from './automation-store';
import { GraphVault } from './graph-vault';

/** The input that names one automation. */
export const which = { channel: ChannelRef, automation: Id.describe('The id of an automation.') };

const Summary = SponsoredSummary.extend({
  own: z.boolean().describe('Whether you can change it without the right automations:edit.'),
  extension: z.string().nullable().describe('The id of the extension that it is part of, if any.'),
});

export const listAutomations = query({
  name: 'automation_list',
  title: 'List automations',
  summary: 'List a channel’s automations, newest first. automation_get shows the graph of one.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(Summary),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  callers: ['person', 'app'],
  async handle({ channel, ...paged }, context) {
    const store = context.use(AutomationStore);
    const { items: found, next } = await store.page(context, channel, paged);
    const items = [];
    for (const { id, thing } of found) {
      const { extension = null } = context.use(GraphVault).open(thing);
      items.push({ ...(await store.summarise(context.work, id, thing)), extension });
    }
    return { items, next };
  },
});

export const getAutomation = query({
  name: 'automation_get',
  title: 'Show an automation',
  summary: 'Show an automation with its nodes and edges.',
  input: z.strictObject(which),
  output: Summary.extend({
    nodes: z.array(Node).describe('Without the right automations:edit, a webhook shows only its `host`.'),
    edges: z.array(Edge),
    revision: z.string().describe('For automation_update.'),
  }),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  guardNote: 'Without `automations:edit`, a webhook node shows only its host.',
  callers: ['person', 'app'],
  async handle({ channel, automation: id }, { work, use, holds }) {
    const automation = await use(AutomationStore).in(work, channel, id);
    const { nodes, edges, extension = null } = use(GraphVault).open(automation);
    const summary = await use(AutomationStore).summarise(work, id, automation);
    return {
      ...summary,
      nodes: visibleNodes(nodes, holds),
      edges,
      extension,
      revision: revisionOf(automation),
    };
  },
});
