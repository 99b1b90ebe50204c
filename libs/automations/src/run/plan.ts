import { earliest, type Variables } from '@stagedoor/kernel';
import { reachableFrom, type Graph, type Node } from '../graph/graph';

/** `unknown` is for an effect that may or may not have happened. It is never tried again. */
export const RUN_STATUSES = ['running', 'succeeded', 'failed', 'unknown', 'skipped', 'stopped'] as const;

/** A node that is `left_out` of a test holds up nothing after it. One that is `not_reached` is on a way that was not taken. */
export const STEP_STATUSES = [...RUN_STATUSES, 'waiting', 'left_out', 'not_reached'] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];
export type StepStatus = (typeof STEP_STATUSES)[number];

export interface Outcome<Status = StepStatus> {
  readonly status: Status;
  readonly detail: string | null;
  readonly answer?: 'yes' | 'no' | null;
  readonly gives?: Variables | null;
}

export interface Step extends Outcome {
  readonly node: string;
  /** When a waiting step is done, or when a running one counts as lost. */
  readonly until: Date | null;
}

type Move =
  | { readonly kind: 'perform'; readonly node: Node }
  | { readonly kind: 'skip'; readonly node: Node; readonly outcome: Outcome }
  | { readonly kind: 'close'; readonly step: Step; readonly outcome: Outcome }
  | { readonly kind: 'wait'; readonly until: Date }
  | { readonly kind: 'finish'; readonly outcome: Outcome<RunStatus> };

const LOST: Outcome = {
  status: 'unknown',
  detail: 'Stagedoor stopped while this node was acting. It was not tried again, as it may have happened.',
};

/** What a run does next, given the steps that it has taken in their order. */
export function plan(graph: Graph, triggers: readonly string[], steps: readonly Step[], at: Date): Move {
  const open = steps.filter(({ status }) => status === 'waiting' || status === 'running');
  const over = open.find(({ until }) => until && until <= at);
  if (over) {
    const outcome: Outcome = over.status === 'waiting' ? { status: 'succeeded', detail: null } : LOST;
    return { kind: 'close', step: over, outcome };
  }

  const inRun = reachableFrom(graph, triggers);
  const stepOf = new Map(steps.map((step) => [step.node, step]));
  for (const node of graph.nodes.filter(({ id }) => inRun.has(id) && !stepOf.has(id))) {
    const ways = graph.edges
      .filter(({ from, to }) => to === node.id && inRun.has(from))
      .map(({ from, when = 'yes' }) => ({ step: stepOf.get(from), when }));
    const before = ways.map(({ step }) => step);
    const broken = before.find((step) => step && !isPassed(step) && !open.includes(step));
    if (broken)
      return {
        kind: 'skip',
        node,
        outcome: { status: 'skipped', detail: `“${broken.node}” before it did not succeed.` },
      };
    if (!before.every((step) => step && isPassed(step))) continue;
    const followed = ways.some(
      ({ step, when }) => step?.status !== 'not_reached' && (step?.answer ?? 'yes') === when,
    );
    const [first] = before;
    return followed || !first
      ? { kind: 'perform', node }
      : { kind: 'skip', node, outcome: { status: 'not_reached', detail: turnedAway(first) } };
  }

  const [soonest, ...others] = open.flatMap(({ until }) => until ?? []);
  return soonest
    ? { kind: 'wait', until: earliest(soonest, ...others) }
    : { kind: 'finish', outcome: sum(steps) };
}

function isPassed({ status }: Step): boolean {
  return status === 'succeeded' || status === 'left_out' || status === 'not_reached';
}

function turnedAway({ node, status, detail, answer }: Step): string | null {
  return status === 'not_reached' ? detail : `“${node}” answered ${answer ?? 'yes'}.`;
}

/** A run is as good as its worst step. */
function sum(steps: readonly Step[]): Outcome<RunStatus> {
  for (const status of ['failed', 'unknown', 'skipped'] as const) {
    const first = steps.find((step) => step.status === status);
    if (first) return { status, detail: first.detail };
  }
  return { status: 'succeeded', detail: null };
}
