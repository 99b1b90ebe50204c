import { requireInput, type Catalogue } from '@stagedoor/gate';
import { Refusal, type TestMark, type Variables } from '@stagedoor/kernel';
import type { Graph, Node } from '../graph/graph';
import { settingsFor, variablesAfter } from '../graph/variables';
import type { Scene } from '../nodes/node-type';
import { typeOf } from '../nodes/node-types';
import { isLeftOut, LEFT_OUT, operationOf, refusedStep } from '../run/actions';
import { plan, type Step } from '../run/plan';

interface Walk extends Omit<Scene, 'node'> {
  readonly graph: Graph;
  readonly trigger: string;
  readonly test: TestMark | null;
  readonly catalogue: Catalogue;
  /** Why the caller could not run a node, by its id. */
  readonly obstacles: ReadonlyMap<string, Refusal>;
}

type WalkedStep = Step & { readonly type: string; readonly wouldSend?: object };

/** Takes the steps that a run would, by the same plan, with no waiting and no action. */
export async function walk(way: Walk): Promise<WalkedStep[]> {
  const steps: WalkedStep[] = [];
  for (;;) {
    const move = plan(way.graph, [way.trigger], steps, way.at);
    if (move.kind !== 'perform' && move.kind !== 'skip') return steps;
    const { node } = move;
    const outcome =
      move.kind === 'skip'
        ? move.outcome
        : await pretend(node, variablesAfter(way.variables, steps), way).catch(asStep);
    steps.push({ node: node.id, type: node.type, until: null, ...outcome });
  }
}

function asStep(error: unknown): Omit<Step, 'node'> {
  if (error instanceof Refusal) return refusedStep(error);
  throw error;
}

async function pretend(
  saved: Node,
  variables: Variables,
  way: Walk,
): Promise<Omit<WalkedStep, 'node' | 'type' | 'until'>> {
  const obstacle = way.obstacles.get(saved.id);
  if (obstacle) throw obstacle;
  const node = { ...saved, settings: settingsFor(saved, variables) };
  const scene = { ...way, node: node.id, variables };
  const type = typeOf(node);
  if (type.pause) return { status: 'succeeded', detail: `It would wait ${type.pause(node.settings)} s.` };
  if (!type.action)
    return { status: 'succeeded', detail: null, ...(await type.decide?.(node.settings, scene)) };

  if (isLeftOut(node, way.test, way.catalogue)) throw LEFT_OUT;
  const wouldSend = type.action.input(node.settings, scene);
  const operation = operationOf(node, way.catalogue);
  if (operation) requireInput(operation.input, { ...wouldSend, channel: way.channel });
  const gives = Object.fromEntries((type.gives ?? []).map((name) => [name, `(the ${name} of ${node.id})`]));
  return { status: 'succeeded', detail: 'It would act.', wouldSend, gives };
}
