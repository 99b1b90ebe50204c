import {
  ProtocolError,
  type CallToolRequest,
  type CallToolResult,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import { Injectable } from '@nestjs/common';
import { Gate, Keyring, Settings, type AnyOperation } from '@stagedoor/gate';
import { MINUTE, notFound, pages, Refusal, SECOND } from '@stagedoor/kernel';
import { z } from 'zod';
import { Inspector } from '../source/inspector';
import { classOf, RIGHT_OF_CLASS, sources, type Pin, type Source } from '../source/source';
import { Fault } from '../upstream/fault';
import type { Session } from '../upstream/session';
import { SessionPool } from '../upstream/session-pool';
import { AppSessions } from './app-sessions';
import { Passage, type Exchange } from './passage';

const LONGEST_CALL = 10 * MINUTE;

const Input = z.object({ channel: z.string() });
const Outcome = z.object({ failed: z.boolean(), answer: z.unknown() });

/** One request to pass on to a source. */
interface Errand<Params extends object, Result> {
  readonly source: string;
  /** What goes on record as the tool. */
  readonly recordedAs: string;
  /** The source's own name for the tool, if it is a tool's call. All else counts as reading. */
  readonly tool?: string;
  /** Whose sign-in is used, if not that of the person behind the caller. */
  readonly person?: string;
  readonly params: Params;
  send(client: Session['client'], params: Params, options: RequestOptions): Promise<Result>;
}

export function toolErrand(
  source: string,
  pin: Pin,
  input: Record<string, unknown> | undefined,
): Errand<CallToolRequest['params'], CallToolResult> {
  return {
    source,
    recordedAs: pin.exposedAs,
    tool: pin.name,
    params: { name: pin.name, arguments: input },
    // The SDK makes the Mcp-Param headers from the input schema. The output is the app's own client's to check.
    send: (client, params, options) =>
      client.callTool(params, {
        ...options,
        toolDefinition: { name: pin.name, inputSchema: pin.tool.inputSchema },
      }),
  };
}

/** What the access rule is asked for a source's tool of some class, or for its prompts and resources. */
export function guardFor(
  source: string,
  kind: keyof typeof RIGHT_OF_CLASS,
): Pick<AnyOperation, 'kind' | 'guard' | 'readOnly'> {
  return {
    kind: 'effect',
    readOnly: kind === 'read',
    guard: { permission: RIGHT_OF_CLASS[kind], feature: 'feature:sources', source },
  };
}

/** Takes a request through the gate, as an effect, and on to its source. */
@Injectable()
export class SourceCalls {
  constructor(
    private readonly gate: Gate,
    private readonly pool: SessionPool,
    private readonly opener: AppSessions,
    private readonly inspector: Inspector,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
  ) {}

  async pass<Params extends object, Result>(
    errand: Errand<Params, Result>,
    exchange: Exchange,
  ): Promise<Result> {
    const { answer } = await this.gate.relay({
      tool: errand.recordedAs,
      arguments: errand.params,
      caller: exchange.caller,
      signal: exchange.signal,
      resolve: async (work) => {
        const source = await work.load(sources, errand.source);
        if (!source) throw notFound('source');
        return { operation: this.declare(errand, source, exchange), input: { channel: source.channel } };
      },
    });
    if (answer instanceof ProtocolError) throw answer;
    return answer as Result;
  }

  private declare<Params extends object, Result>(
    errand: Errand<Params, Result>,
    source: Source,
    exchange: Exchange,
  ): AnyOperation {
    const kind = errand.tool === undefined ? 'read' : classOf(source, errand.tool);
    return {
      name: errand.recordedAs,
      ...guardFor(errand.source, kind === 'hidden' ? 'read' : kind),
      title: '',
      summary: '',
      input: Input,
      output: Outcome,
      callers: ['app', 'automation'],
      // A node that has not opted in does not get this far.
      inTests: () => true,
      undo: 'never',
      precheck() {
        const page = (): string => pages.source(source.channel, errand.source);
        if (!source.enabled)
          throw new Refusal('feature_off', `The source ${source.namespace} is switched off.`, {
            page: page(),
          });
        if (errand.tool === undefined) return;
        if (kind === 'hidden' || !source.pins.has(errand.tool))
          throw new Refusal('not_found', 'The channel does not offer this tool.', { page: page() });
        // One that was gone at the last look may be back, which its session will show.
        if (source.drift.changed.includes(errand.tool)) throw withheld(page());
      },
      handle: async (_, { person }) => {
        const answer = await this.send(errand, source, errand.person ?? person, exchange).catch(
          (error: unknown) => {
            if (error instanceof ProtocolError) return error;
            throw error instanceof Fault
              ? this.refusalFor(error, errand.source, source, kind !== 'read')
              : error;
          },
        );
        return {
          answer,
          failed: answer instanceof ProtocolError || (answer as { isError?: unknown }).isError === true,
        };
      },
    };
  }

  private send<Params extends object, Result>(
    errand: Errand<Params, Result>,
    source: Source,
    person: string,
    exchange: Exchange,
  ): Promise<Result> {
    const { callSeconds } = this.settings.sources;
    const holder = {
      source: errand.source,
      revision: source.revision,
      party: exchange.caller.connection,
      stdio: source.stdio,
    };
    const pin = errand.tool === undefined ? undefined : source.pins.get(errand.tool);
    const passage = new Passage(exchange, this.keyring);

    return this.pool.use(
      holder,
      () => this.opener.open(errand.source, source, person),
      async (session) => {
        if (pin && !(await this.opener.agrees(session, pin))) {
          if (!session.digests.has(pin.name))
            throw new Refusal('not_found', 'The source does not offer this tool at present.');
          throw withheld(pages.source(source.channel, errand.source));
        }
        if (pin && source.drift.gone.includes(pin.name)) this.inspector.soon(errand.source, undefined, true);
        if (session.closed) throw new Fault('unreachable', 'Its session ended before the call was sent.');
        const params = { ...errand.params, ...passage.extrasFor(session) };
        const limits = {
          timeout: callSeconds * SECOND,
          resetTimeoutOnProgress: true,
          maxTotalTimeout: LONGEST_CALL,
        };
        session.logs.add(passage.log);
        try {
          return passage.bind(await errand.send(session.client, params, { ...limits, ...passage.options }));
        } catch (error) {
          if (exchange.signal.aborted) throw new Refusal('outcome_unknown', 'The call was cancelled.');
          throw error instanceof ProtocolError ? error : session.explain(error, callSeconds);
        } finally {
          session.logs.delete(passage.log);
        }
      },
    );
  }

  private refusalFor(
    { status, message, mayHaveRun }: Fault,
    id: string,
    { namespace, channel }: Source,
    writes: boolean,
  ): Refusal {
    this.inspector.soon(id);
    const unknown = mayHaveRun && writes;
    const advice = unknown
      ? ' The call may have run, and was not sent again: check before you repeat it.'
      : '';
    const code = unknown
      ? 'outcome_unknown'
      : status === 'needs_sign_in'
        ? 'sign_in_required'
        : 'effect_failed';
    return new Refusal(code, `The source ${namespace} gave no result. ${message}${advice}`, {
      page: pages.channel(channel, 'sources'),
    });
  }
}

function withheld(page: string): Refusal {
  return new Refusal(
    'conflict',
    'The source has changed this tool. It is withheld until someone who manages the source accepts that.',
    { page },
  );
}
