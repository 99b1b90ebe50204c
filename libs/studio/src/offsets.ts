import { paging, type Page, type Paging } from '@stagedoor/kernel';

/** The input of a list that another service keeps, whose `next` is a count of items. */
export const byOffset = {
  limit: paging.limit,
  after: paging.after.refine((after = '0') => /^\d{1,6}$/.test(after), 'must be the `next` of a page'),
};

/** It takes one item more than the limit, which shows whether there is a next page. */
export function windowOf({ limit, after = '0' }: Paging): { skip: number; take: number } {
  return { skip: Number(after), take: limit + 1 };
}

/** `items` start where the window does. */
export function pageOf<Item>(items: Item[], paged: Paging): Page<Item> {
  const { limit } = paged;
  return {
    items: items.slice(0, limit),
    next: items.length > limit ? String(windowOf(paged).skip + limit) : undefined,
  };
}
