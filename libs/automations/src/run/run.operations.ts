import type { Sponsored } from '@stagedoor/connections';
import { command, effect, type CallContext } from '@stagedoor/gate';
import { Journal, newId, type Work } from '@stagedoor/journal';
import { pages, Refusal } from '@stagedoor/kernel';
import { z } from 'zod';
import { AutomationStore } from '../automation/automation-store';
import { which } from '../automation/automation.queries';
import { GraphVault } from '../automation/graph-vault';
import { startsOf } from '../graph/graph';
import { needsToStart, NodeNeeds } from '../graph/node-needs';
import { RunHistory } from './run-history';
import { Runner } from './runner';
import { Starter } from './starter';

const guard = { permission: 'automations:execute', feature: 'feature:automations' } as const;
export const Started = z.object({ id: z.string().describe('The id of the run.') });

/** Where a run of an automation begins, if the caller may start one. */
async function triggersToStart(
  work: Work,
  automation: Sponsored,
  { use, demand }: CallContext,
): Promise<string[]> {
  const { channel, enabled } = automation;
  const graph = use(GraphVault).open(automation);
  demand([...needsToStart(graph), ...(await use(NodeNeeds).of(work, channel, graph.nodes))]);
  if (!enabled)
    throw new Refusal('conflict', 'The automation is switched off. Switch it on first.', {
      page: pages.channel(channel, 'automations'),
    });
  return startsOf(graph);
}

export const runAutomation = command({
  name: 'automation_run',
  title: 'Run an automation now',
  summary:
    'Start a run from the automation’s manual triggers or, if it has none, from all its triggers, whose variables are then empty. It returns at once; automation_runs shows how the run went.',
  input: z.strictObject(which),
  output: Started,
  guard,
  guardNote: 'Each node’s own right, such as `automations:edit` for a webhook.',
  callers: ['person', 'app'],
  undo: 'never',
  async handle({ channel, automation }, context) {
    const { work, use } = context;
    const triggers = await triggersToStart(
      work,
      await use(AutomationStore).in(work, channel, automation),
      context,
    );
    const { connection } = work.origin;
    const run = {
      id: newId(),
      automation,
      channel,
      triggers,
      requesters: connection === null ? [] : [connection],
    };
    work.write((db) => use(RunHistory).open(db, { ...run, cause: 'manual' }));
    work.afterCommit(() => {
      use(Runner).advanceSoon(run.id);
    });
    return { id: run.id };
  },
});

export const startAutomation = effect({
  name: 'automation_start',
  title: 'Start another automation',
  summary: 'Start a run in the name of all who are behind this one.',
  input: z.strictObject(which),
  output: Started,
  guard,
  callers: ['automation'],
  inTests: () => true,
  undo: 'never',
  async handle({ channel, automation }, context) {
    const { use } = context;
    const triggers = await use(Journal).transact(async (work) =>
      triggersToStart(work, await use(AutomationStore).in(work, channel, automation), context),
    );
    return { id: await use(Starter).start({ automation, channel, triggers }, context) };
  },
});
