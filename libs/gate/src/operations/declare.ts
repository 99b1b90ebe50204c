import type { Declaration, Operation } from '@stagedoor/kernel';
import type { z } from 'zod';
import type { CallContext } from './context';

type Declare = <Input extends z.ZodObject, Output extends z.ZodObject>(
  declaration: Declaration<Input, Output, CallContext>,
) => Operation<Input, Output, CallContext>;

/** Reads. The answer leaves only after its record is committed. */
export const query: Declare = (declaration) => ({ ...declaration, kind: 'query' });

/** Changes our state. Its events and its record share one transaction, and its handler may run again. */
export const command: Declare = (declaration) => ({ ...declaration, kind: 'command' });

/** Acts outside. Its handler runs once, after the intent is committed, and must not use `work`. */
export const effect: Declare = (declaration) => ({ ...declaration, kind: 'effect' });
