import { SdkError, SdkErrorCode } from '@modelcontextprotocol/client';
import { OutboundError, PrivateAddress } from '@stagedoor/gate';
import { SECOND } from '@stagedoor/kernel';

export const FAULTS = [
  'unreachable',
  'needs_sign_in',
  'refused',
  'not_mcp',
  'timed_out',
  'over_limit',
] as const;

export const MESSAGE_BYTES = 10 * 1024 * 1024;

/** Why a source gave no answer. Its message is ours, and holds nothing that the source said. */
export class Fault extends Error {
  constructor(
    readonly status: (typeof FAULTS)[number],
    message: string,
    /** Whether the source may have acted on the request. */
    readonly mayHaveRun = false,
  ) {
    super(message);
  }
}

/** The source has forgotten the session, and so did not act on the request. */
export class SessionLost extends Fault {
  constructor() {
    super('unreachable', 'It keeps losing its sessions.');
  }
}

export function tooLarge(): Fault {
  return new Fault('over_limit', 'Its answer is over the limit of 10 MB.', true);
}

export function brokeOff(): Fault {
  return new Fault('unreachable', 'It broke off before it had answered.', true);
}

/** Also for a message at which the SDK throws, such as one nested too deep to print. */
export function invalid(): Fault {
  return new Fault('not_mcp', 'Its answer is not valid MCP.', true);
}

export function faultOfStatus(status: number): Fault {
  if (status === 401) return new Fault('needs_sign_in', 'It wants credentials (HTTP 401).');
  if (status === 403 || status === 429)
    return new Fault('refused', `It turned the request down (HTTP ${status}).`);
  if (status === 413)
    return new Fault('over_limit', 'The request is over the source’s own limit on size (HTTP 413).');
  if (status > 501) return new Fault('unreachable', `Its host answered HTTP ${status}.`, true);
  return new Fault('not_mcp', `It answered HTTP ${status}, and not in MCP.`, status < 300 || status >= 500);
}

/** The fault behind whatever the transports, the guard or the SDK threw. */
export function asFault(error: unknown, seconds: number): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof OutboundError) {
    return new Fault(
      error instanceof PrivateAddress ? 'refused' : 'unreachable',
      error.message,
      error.mayHaveArrived,
    );
  }
  if (error instanceof Error && error.cause instanceof Error) return asFault(error.cause, seconds);
  const code = error instanceof SdkError ? error.code : undefined;
  if (code === SdkErrorCode.RequestTimeout) {
    const { maxTotalTimeout = seconds * SECOND } = ((error as SdkError).data ?? {}) as {
      maxTotalTimeout?: number;
    };
    return new Fault(
      'timed_out',
      `It did not answer within the limit of ${maxTotalTimeout / SECOND} s.`,
      true,
    );
  }
  return code === SdkErrorCode.ConnectionClosed ? brokeOff() : invalid();
}
