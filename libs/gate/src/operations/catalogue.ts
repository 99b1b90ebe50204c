import { isWrite, type CallerKind, type Operation } from '@stagedoor/kernel';
import type { z } from 'zod';
import type { CallContext } from './context';

export type AnyOperation = Operation<z.ZodObject, z.ZodObject, CallContext>;

/** Every operation. The tools, the endpoints, the consent page's lists and the references all come from here. */
export class Catalogue {
  private readonly byName = new Map<string, AnyOperation>();

  constructor(operations: readonly AnyOperation[]) {
    for (const operation of operations) {
      const { name, guard, input } = operation;
      if (this.byName.has(name)) throw new Error(`Two operations are called ${name}.`);
      if (typeof guard === 'object' && !('channel' in input.shape)) {
        throw new Error(`${name} is guarded by a channel, but takes none.`);
      }
      if (
        isWrite(operation) &&
        !operation.undo &&
        operation.callers.some((kind) => kind === 'app' || kind === 'automation')
      ) {
        throw new Error(`${name} writes, but does not say how it is undone.`);
      }
      this.byName.set(name, operation);
    }
  }

  find(name: string): AnyOperation | undefined {
    return this.byName.get(name);
  }

  /** For one lib to call another's operation. */
  get(name: string): AnyOperation {
    const operation = this.byName.get(name);
    if (!operation) throw new Error(`No operation is called ${name}.`);
    return operation;
  }

  openTo(...kinds: CallerKind[]): AnyOperation[] {
    return [...this.byName.values()].filter(({ callers }) => kinds.some((kind) => callers.includes(kind)));
  }
}
