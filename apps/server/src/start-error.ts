/** A reason not to start that the operator can remove. It is printed as it is, without a stack. */
export class StartError extends Error {}

/** Turns any failure into a `StartError` that says what was being tried. */
export function failsTo(attempt: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof StartError) throw error;
    // A host name with several addresses fails with an error that has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartError(`Stagedoor could not ${attempt}: ${message || (code ?? 'no reason given')}`);
  };
}
