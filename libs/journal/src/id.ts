import { v7 } from 'uuid';

/** Ids sort by age, so a list that is ordered by id is ordered by time. */
export function newId(): string {
  return v7();
}
