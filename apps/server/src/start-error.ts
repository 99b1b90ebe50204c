/** A reason not to start that the operator can remove. It is printed as it is, without a stack. */
export class StartError extends Error {}

/** A host name with several addresses fails with an error that has a code and no message. */
export function reasonOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || (code ?? 'no reason given');
}

/** Turns any failure into a `StartError` that says what was being tried. */
export function failsTo(attempt: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof StartError
      ? error
      : new StartError(`Stagedoor could not ${attempt}: ${reasonOf(error)}`);
  };
}
