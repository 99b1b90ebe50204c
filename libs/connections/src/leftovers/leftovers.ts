import { Injectable } from '@nestjs/common';
import { pageFrom, type Page, type Paging } from '@stagedoor/kernel';
import { z } from 'zod';

export const Leftover = z.object({
  id: z.string(),
  kind: z.string(),
  name: z.string(),
  channel: z.string(),
  state: z
    .enum(['on', 'off', 'stopped', 'kept'])
    .describe('`on` or `off` until the cascade reaches it, and then `stopped` or `kept`.'),
});

export type Leftover = z.output<typeof Leftover>;

/** One kind of thing that an app can leave behind. */
export interface LeftoverKind {
  /** Newest first, with one more than the page's limit if there are more. */
  list(connection: string, page: Paging): Promise<Leftover[]>;
  /** Stops each of an ended connection's things, or hands it to the person if they kept it. Safe to repeat. */
  release(connection: string): Promise<void>;
}

/** Where the kinds register, so that the Disconnect dialog and the cascade are written once. */
@Injectable()
export class Leftovers {
  private readonly kinds: LeftoverKind[] = [];

  register(kind: LeftoverKind): void {
    this.kinds.push(kind);
  }

  async list(connection: string, page: Paging): Promise<Page<Leftover>> {
    const lists = await Promise.all(this.kinds.map((kind) => kind.list(connection, page)));
    return pageFrom(lists.flat(), page);
  }

  async release(connection: string): Promise<void> {
    for (const kind of this.kinds) await kind.release(connection);
  }
}
