import { Client, type ClientOptions, type Transport } from '@modelcontextprotocol/client';
import type { LogLine, Program } from '@stagedoor/gate';
import { oneLine, SECOND } from '@stagedoor/kernel';
import { asFault, Fault } from './fault';
import { HttpTransport } from './http-transport';
import { Line } from './line';
import { carryListsPast } from './lists';
import { SseTransport } from './sse-transport';
import { StdioTransport } from './stdio-transport';

export const OPENING_SECONDS = 10;

/** How a source is reached. */
export type Route = Line | Program;

export type Log = (message: LogLine) => void;

interface Attempt {
  readonly name: string;
  readonly transport: () => Transport & { fault?: Fault };
  readonly negotiation?: ClientOptions['versionNegotiation'];
}

/** One party's conversation with a source, in whichever transport and era that speaks. */
export class Session {
  /** Who hears what the source logs: the calls that are under way, the oldest first. */
  readonly logs = new Set<Log>();
  /** The digest of each tool as this very session lists it. */
  digests = new Map<string, string>();
  closed = false;

  private constructor(
    readonly client: Client,
    private readonly transport: Transport & { fault?: Fault },
    private readonly transportName: string,
  ) {
    client.onclose = () => {
      this.closed = true;
    };
    client.setNotificationHandler('notifications/message', ({ params }) => {
      [...this.logs][0]?.(params);
    });
  }

  /** Tries each way in turn, for as long as the source only seems to speak another. */
  static async open(route: Route, version: string): Promise<Session> {
    const seconds = route instanceof Line ? OPENING_SECONDS : 3 * OPENING_SECONDS;
    const deadline = AbortSignal.timeout(seconds * SECOND);
    const timedOut = new Fault('timed_out', `It did not answer within the limit of ${seconds} s.`);
    let fault = timedOut;
    for (const { name, transport, negotiation } of attemptsFor(route)) {
      const session = new Session(
        new Client({ name: 'stagedoor', version }, { versionNegotiation: negotiation }),
        transport(),
        name,
      );
      const giveUp = (): void => void session.close();
      deadline.addEventListener('abort', giveUp);
      try {
        await session.client.connect(session.transport);
        carryListsPast(session.transport);
        return session;
      } catch (error) {
        fault = deadline.aborted ? timedOut : session.explain(error, seconds);
        await session.close();
        const mayBeOlder = fault.status === 'not_mcp' || (negotiation !== undefined && fault.mayHaveRun);
        if (!mayBeOlder) break;
      } finally {
        deadline.removeEventListener('abort', giveUp);
      }
    }
    throw new Fault(fault.status, fault.message);
  }

  get description(): string {
    return `${this.transportName}, protocol ${oneLine(this.client.getNegotiatedProtocolVersion(), 'unknown')}`;
  }

  get modern(): boolean {
    return this.client.getProtocolEra() === 'modern';
  }

  /** Calls back when the source says that one of its lists has changed. One that cannot say so is only polled. */
  watch(onChange: () => void): void {
    const { tools, prompts, resources } = this.client.getServerCapabilities() ?? {};
    for (const list of ['tools', 'prompts', 'resources'] as const) {
      this.client.setNotificationHandler(`notifications/${list}/list_changed`, onChange);
    }
    if (![tools, prompts, resources].some((list) => list?.listChanged)) return;
    const wanted = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
    if (this.modern) this.client.listen(wanted).catch(() => undefined);
    else if (this.transport instanceof HttpTransport) this.transport.listen().catch(() => undefined);
  }

  explain(error: unknown, seconds: number): Fault {
    return error instanceof Fault ? error : (this.transport.fault ?? asFault(error, seconds));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.transport.close();
  }
}

function attemptsFor(route: Route): Attempt[] {
  const probing = (seconds: number): Attempt['negotiation'] => ({
    mode: 'auto',
    probe: { timeoutMs: seconds * SECOND },
  });
  if (!(route instanceof Line)) {
    const stdio = { name: 'stdio', transport: () => new StdioTransport(route) };
    return [{ ...stdio, negotiation: probing(OPENING_SECONDS) }, stdio];
  }
  const http = { name: 'Streamable HTTP', transport: () => new HttpTransport(route) };
  return [
    { ...http, negotiation: probing(OPENING_SECONDS / 2) },
    http,
    { name: 'SSE', transport: () => new SseTransport(route) },
  ];
}
