import { command, query } from '@stagedoor/gate';
import { newId, olderThan } from '@stagedoor/journal';
import { listOf, pages, paging, Refusal, Time, toPage } from '@stagedoor/kernel';
import { z } from 'zod';
import { AutomationStore } from '../automation/automation-store';
import { which } from '../automation/automation.queries';
import { GraphVault } from '../automation/graph-vault';
import { triggersOf } from '../graph/check-graph';
import { needsOf } from '../graph/graph';
import { manual } from '../nodes/manual';
import { RUN_STATUSES, STEP_STATUSES, type StepStatus } from './plan';
import { RunHistory } from './run-history';
import { CAUSES, RunRow, type StepRow } from './run.tables';
import { Runner } from './runner';

export const runAutomation = command({
  name: 'automation_run',
  title: 'Run an automation now',
  summary:
    'Start a run from the automation’s manual triggers or, if it has none, from all its triggers. It returns at once; automation_runs shows how the run went.',
  input: z.strictObject(which),
  output: z.object({ id: z.string().describe('The id of the run.') }),
  guard: { permission: 'automations:execute', feature: 'feature:automations' },
  guardNote: 'Each node’s own right, such as `automations:edit` for a webhook.',
  callers: ['person', 'app'],
  async handle({ channel, automation: id }, { work, use, demand }) {
    const automation = await use(AutomationStore).in(work, channel, id);
    const graph = use(GraphVault).open(automation);
    demand(needsOf(graph.nodes));
    if (!automation.enabled) {
      throw new Refusal('conflict', 'The automation is switched off. Switch it on first.', {
        page: pages.channel(channel, 'automations'),
      });
    }
    const byHand = graph.nodes.filter(({ type }) => type === manual.type).map((node) => node.id);
    const triggers = byHand.length > 0 ? byHand : triggersOf(graph);
    const run = { id: newId(), automation: id, triggers, requester: work.origin.connection };
    work.write((db) => use(RunHistory).open(db, { ...run, cause: 'manual' }));
    work.afterCommit(() => {
      use(Runner).advanceSoon(run.id);
    });
    return { id: run.id };
  },
});

const Run = z.object({
  id: z.string(),
  cause: z.enum(CAUSES),
  test: z.boolean().describe('Whether a test event started it.'),
  status: z.enum(RUN_STATUSES).describe('`unknown` means that an effect may or may not have happened.'),
  reason: z.string().nullable().describe('Why it did not succeed.'),
  startedAt: Time,
  finishedAt: Time.nullable(),
  steps: z.array(
    z.object({
      node: z.string(),
      type: z.string(),
      status: z.enum(STEP_STATUSES),
      detail: z.string().nullable(),
    }),
  ),
});

export const listRuns = query({
  name: 'automation_runs',
  title: 'List an automation’s runs',
  summary: 'List an automation’s latest runs, newest first, with each node’s result or why it was skipped.',
  input: z.strictObject({ ...which, ...paging }),
  output: listOf(Run),
  guard: { permission: 'automations:read', feature: 'feature:automations' },
  callers: ['person', 'app'],
  async handle({ channel, automation, ...page }, { work, use, db }) {
    await use(AutomationStore).in(work, channel, automation);
    const { items, next } = toPage(await db.find(RunRow, olderThan(page, { automation })), page.limit);
    const steps = await use(RunHistory).stepsOf(items.map(({ id }) => id));
    return {
      next,
      items: items.map((run: Readonly<RunRow>) => ({
        ...run,
        test: run.test !== null,
        startedAt: run.startedAt.toISOString(),
        finishedAt: run.finishedAt?.toISOString() ?? null,
        steps: steps
          .filter((step) => step.run === run.id)
          .map((step: Readonly<StepRow>) => ({ ...step, status: statusOf(step, run, work.now) })),
      })),
    };
  },
});

/** No worker comes back to a run that was stopped, so its open steps are closed in the reading. */
function statusOf({ status, until }: StepRow, run: RunRow, at: Date): StepStatus {
  if (run.status !== 'stopped') return status;
  if (status === 'waiting') return 'stopped';
  return status === 'running' && until && until <= at ? 'unknown' : status;
}
