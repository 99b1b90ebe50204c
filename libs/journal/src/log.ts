/** What may be logged of an error. Never the object itself: a failed query carries its parameters. */
export function describeError(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : String(error);
}
