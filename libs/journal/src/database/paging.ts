import type { Paging } from '@stagedoor/kernel';
import { LessThan, type FindOperator } from 'typeorm';

interface Find<Where> {
  where: Where & { id?: FindOperator<string> };
  order: { id: 'DESC' };
  take: number;
}

/** Find options for one page, newest first, with the spare row that `toPage` looks for. */
export function olderThan<Where extends object>({ limit, after }: Paging, where: Where): Find<Where> {
  return {
    where: after === undefined ? where : { ...where, id: LessThan(after) },
    order: { id: 'DESC' },
    take: limit + 1,
  };
}
