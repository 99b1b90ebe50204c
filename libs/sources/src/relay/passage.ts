import {
  CLIENT_CAPABILITIES_META_KEY,
  isInputRequiredResult,
  LOG_LEVEL_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import type { Exchange as AppExchange, Caller, Keyring } from '@stagedoor/gate';
import type { Log, Session } from '../upstream/session';

/** An app's, or an automation's. `connection` tells one party from another. */
export interface Exchange extends Pick<AppExchange, 'request' | 'signal'> {
  readonly caller: Caller & { readonly connection: string };
}

/** What travels with a request besides its own parameters: progress, logs, cancellation and rounds of input. */
export class Passage {
  constructor(
    private readonly exchange: Exchange,
    private readonly keyring: Keyring,
  ) {}

  get options(): RequestOptions {
    const { request, signal } = this.exchange;
    const progressToken = request._meta?.progressToken;
    const onprogress: RequestOptions['onprogress'] = (progress) => {
      request
        .notify({ method: 'notifications/progress', params: { ...progress, progressToken } })
        .catch(() => undefined);
    };
    return { signal, allowInputRequired: true, ...(progressToken !== undefined && { onprogress }) };
  }

  readonly log: Log = ({ level, data, logger }) => {
    this.exchange.request.log(level, data, logger).catch(() => undefined);
  };

  /** Only a source of the new era can ask for input without a session that reaches all the way to the app. */
  extrasFor({ modern }: Session): object {
    if (!modern) return {};
    const { request } = this.exchange;
    const envelope: Record<string, unknown> | undefined = request.envelope;
    const { elicitation, sampling, roots } = (envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? {}) as Record<
      string,
      unknown
    >;
    const state = request.requestState<string>();
    return {
      _meta: {
        [CLIENT_CAPABILITIES_META_KEY]: { elicitation, sampling, roots },
        [LOG_LEVEL_META_KEY]: envelope ? envelope[LOG_LEVEL_META_KEY] : 'info',
      },
      inputResponses: request.inputResponses,
      requestState: state === undefined ? undefined : this.unbind(state),
    };
  }

  /** Connections can share a source's credentials, so its state for the next round is tied to this one. */
  bind<Result>(result: Result): Result {
    if (!isInputRequiredResult(result) || result.requestState === undefined) return result;
    return { ...result, requestState: this.keyring.encrypt(this.purpose, result.requestState) };
  }

  private unbind(state: string): unknown {
    try {
      return this.keyring.decrypt(this.purpose, state);
    } catch {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        'The requestState is not one that this connection was given.',
      );
    }
  }

  private get purpose(): string {
    return `request state ${this.exchange.caller.connection}`;
  }
}
