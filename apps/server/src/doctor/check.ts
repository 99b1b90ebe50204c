import { SECOND } from '@stagedoor/kernel';
import { reasonOf } from '../start-error';

/** How long a service may take to answer. */
export const PATIENCE = 10 * SECOND;

/** What is wrong, and what to do about it. */
export class Ailment extends Error {
  constructor(
    finding: string,
    readonly fix: string,
  ) {
    super(finding);
  }
}

/** Turns the failure of an attempt into an ailment. */
export function ails(attempt: string, fix: string): (error: unknown) => never {
  return (error) => {
    throw new Ailment(`${attempt}: ${reasonOf((error as Error).cause ?? error)}`, fix);
  };
}
