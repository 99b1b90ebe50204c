import { z } from 'zod';

/** The input of every list. */
export const paging = {
  limit: z.int().min(1).max(200).default(50).describe('How many items to return.'),
  after: z.string().min(1).max(100).optional().describe('The `next` of the previous page.'),
};

export type Paging = z.output<z.ZodObject<typeof paging>>;

export interface Page<Item> {
  items: Item[];
  next?: string;
}

export function listOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodOptional<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().optional() });
}

/** Cuts rows, newest first, to a page. A row beyond the limit shows that there is a next one. */
export function toPage<Row extends { id: string }>(rows: Row[], limit: number): Page<Row> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? items.at(-1)?.id : undefined };
}

/** Pages rows that are in memory. Ids sort by age. */
export function pageFrom<Row extends { id: string }>(rows: Row[], { limit, after }: Paging): Page<Row> {
  const older = rows.filter(({ id }) => after === undefined || id < after);
  return toPage(
    older.sort((a, b) => (a.id < b.id ? 1 : -1)),
    limit,
  );
}
