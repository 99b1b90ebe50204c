import type { Work } from '@stagedoor/journal';
import { isHighRiskRight, isWrite, type Authority, type Operation, type Right } from '@stagedoor/kernel';

/** A call as its person is asked about it. The work says through which connection and in which channel it is made. */
export interface ApprovalRequest {
  readonly tool: string;
  readonly arguments: unknown;
  readonly highRisk: boolean;
}

/** Takes back the commit of a call whose approval another call has just used. */
export class ApprovalGone extends Error {}

export abstract class Approvals {
  /** Uses an approval up in the work's commit, and says whether there was one. Refuses a call that was denied. */
  abstract redeem(work: Work, request: ApprovalRequest): Promise<boolean>;
  /** Asks, unless that was done. What it resolves with waits, after the commit, for an answer or until `isOver`. */
  abstract ask(work: Work, request: ApprovalRequest): Promise<(isOver: () => boolean) => Promise<void>>;
}

/** A command counts as a write even if it needs no write switch, as one that hands out a URL does not. */
export function needsApproval(
  authorities: readonly Authority[],
  operation: Pick<Operation, 'kind' | 'readOnly'>,
  rights: readonly Right[],
): boolean {
  return authorities.some(
    ({ grant: { approval = 'none' } = {} }) =>
      approval !== 'none' &&
      (rights.some(isHighRiskRight) ||
        (approval === 'writes' && (isWrite(operation) || operation.kind === 'command'))),
  );
}
