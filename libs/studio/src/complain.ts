import { Logger } from '@nestjs/common';
import { describeError } from '@stagedoor/journal';

let last = '';

/** For work that no caller waits for. An outage fails the same way many times a second, which is said once. */
export function complain(error: unknown): void {
  const complaint = describeError(error);
  if (complaint !== last) new Logger('Studio').error(complaint);
  last = complaint;
}
