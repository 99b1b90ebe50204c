import type { Type } from '@nestjs/common';
import type { Projection } from '@stagedoor/journal';
import type { EventSchema } from '@stagedoor/kernel';
import type { AnyOperation } from './operations/catalogue';

/** All that one feature lib brings to the server. */
export interface Area {
  readonly module: Type;
  readonly operations: readonly AnyOperation[];
  readonly events: readonly EventSchema[];
  readonly projections: readonly Projection[];
  /** Its ordinary tables: those that are not derived from the journal. */
  readonly tables: readonly Type[];
}
