/** Its message names at most the host: the rest of an address can be a credential. */
export class OutboundError extends Error {
  constructor(
    message: string,
    /** Whether the other side may have acted on the request. */
    readonly mayHaveArrived: boolean,
  ) {
    super(message);
  }
}

export class PrivateAddress extends OutboundError {
  constructor(host: string) {
    super(
      `${host} is a private address, which Stagedoor reaches only if STAGEDOOR_ALLOW_HOSTS names it.`,
      false,
    );
  }
}
