import type { AnyOperation, Catalogue } from '@stagedoor/gate';
import { Refusal, type TestMark } from '@stagedoor/kernel';
import type { Node } from '../graph/graph';
import { typeOf } from '../nodes/node-types';
import type { Step } from './plan';

export const LEFT_OUT = new Refusal('left_out_of_test', 'This is left out of a test.');

export function operationOf(node: Node, catalogue: Catalogue): AnyOperation | undefined {
  const operation = typeOf(node).action?.operation?.(node.settings);
  return typeof operation === 'string' ? catalogue.get(operation) : operation;
}

/** A node that can opt in must have, and any other action's operation must allow it. */
export function isLeftOut(node: Node, test: TestMark | null, catalogue: Catalogue): boolean {
  const { settings, action } = typeOf(node);
  if (!test || !action) return false;
  return 'runInTests' in settings.shape
    ? node.settings.runInTests !== true
    : !operationOf(node, catalogue)?.inTests?.(test);
}

/** The step of a node that was refused before it could act. */
export function refusedStep({ code, message }: Refusal): Omit<Step, 'node'> {
  return { status: code === 'left_out_of_test' ? 'left_out' : 'skipped', detail: message, until: null };
}
