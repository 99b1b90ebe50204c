import { Logger } from '@nestjs/common';

/** What may be logged of an error. Never the object itself: a failed query carries its parameters. */
export function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}

/** Logs errors that nobody waits for. An outage fails the same way many times a second, which is said once. */
export function complainer(context: string): (error: unknown) => void {
  const logger = new Logger(context);
  let last = '';
  return (error) => {
    const complaint = describeError(error);
    if (complaint !== last) logger.error(complaint);
    last = complaint;
  };
}
