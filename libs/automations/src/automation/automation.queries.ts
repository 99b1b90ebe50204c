import { query } from '@stagedoor/gate';
import { olderThan } from '@stagedoor/journal';
import { ChannelRef, Id, listOf, paging, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { automations } from './automation';
import { automationIn } from './automation-store';
import { AutomationDetail, AutomationSummary, describe } from './automation.summary';
import { AutomationRow } from './automation.view';

/** The input that names one automation. */
export const which = { channel: ChannelRef, automation: Id.describe('The id of an automation.') };

export const listAutomations = query({
  name: 'automation_list',
  title: 'List automations',
  summary: 'List a channel’s automations, newest first. automation_get shows the graph of one.',
  input: z.strictObject({ channel: ChannelRef, ...paging }),
  output: listOf(AutomationSummary),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  callers: ['person', 'app'],
  async handle({ channel, ...page }, context) {
    const rows = toPage(
      await context.db.find(AutomationRow, olderThan(page, { channel, deleted: false })),
      page.limit,
    );
    const items: z.input<typeof AutomationSummary>[] = [];
    for (const { id } of rows.items) {
      const automation = await context.work.load(automations, id);
      if (automation && !automation.deleted) items.push(await describe(id, automation, context));
    }
    return { items, next: rows.next };
  },
});

export const getAutomation = query({
  name: 'automation_get',
  title: 'Show an automation',
  summary: 'Show an automation with its nodes and edges.',
  input: z.strictObject(which),
  output: AutomationDetail,
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  guardNote: 'Without `automations:edit`, a webhook node shows only its host.',
  callers: ['person', 'app'],
  async handle({ channel, automation: id }, context) {
    return describe(id, await automationIn(context.work, channel, id), context);
  },
});
