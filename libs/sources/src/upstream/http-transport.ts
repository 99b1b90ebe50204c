import {
  PROTOCOL_VERSION_META_KEY,
  type JSONRPCMessage,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { Abort, type StreamResponse } from '@stagedoor/gate';
import { SECOND } from '@stagedoor/kernel';
import { brokeOff, faultOfStatus, SessionLost } from './fault';
import type { Line } from './line';
import { isAnswerTo, isEventStream, parseMessage, readEvents, readText } from './messages';

const ACCEPT = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };

/**
 * Streamable HTTP over kept-alive sockets. Unlike the SDK's, it bounds the size of an answer, says whether a failed
 * request may have arrived, and never sends one again.
 */
export class HttpTransport implements Transport {
  readonly hasPerRequestStream = true;
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  private readonly headers: Record<string, string> = { ...ACCEPT };
  private readonly underWay = new Map<unknown, Abort>();

  constructor(private readonly line: Line) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  setProtocolVersion(version: string): void {
    this.headers['mcp-protocol-version'] = version;
  }

  async send(message: JSONRPCMessage, { requestSignal, headers }: TransportSendOptions = {}): Promise<void> {
    const key = 'method' in message && 'id' in message ? message.id : message;
    const abort = new Abort();
    requestSignal?.addEventListener('abort', () => {
      abort.now();
    });
    this.underWay.set(key, abort);
    try {
      const all = { ...headers, ...this.headers, ...mirrorOf(message) };
      await this.receive(message, await this.line.send('POST', all, abort, JSON.stringify(message)));
    } finally {
      this.underWay.delete(key);
      if ('method' in message && message.method === 'notifications/cancelled')
        this.underWay.get(message.params?.requestId)?.now();
    }
  }

  /** Opens the stream on which a server of 2025 says what belongs to no request, if it has one. */
  async listen(): Promise<void> {
    const abort = new Abort();
    this.underWay.set(abort, abort);
    const response = await this.line.send('GET', this.headers, abort);
    if (isEventStream(response)) await readEvents(response, ({ data }) => this.deliver(data));
    else response.destroy();
  }

  close(): Promise<void> {
    this.onclose?.();
    for (const abort of this.underWay.values()) abort.now();
    if (this.headers['mcp-session-id'] !== undefined) {
      const abort = new Abort();
      setTimeout(() => {
        abort.now();
      }, 2 * SECOND).unref();
      this.line.send('DELETE', { ...this.headers }, abort).then(
        (response) => response.destroy(),
        () => undefined,
      );
      delete this.headers['mcp-session-id'];
    }
    return Promise.resolve();
  }

  private async receive(sent: JSONRPCMessage, response: StreamResponse): Promise<void> {
    const { statusCode: status, headers } = response;
    const asks = 'method' in sent && 'id' in sent;
    if (asks && sent.method === 'initialize' && typeof headers['mcp-session-id'] === 'string') {
      this.headers['mcp-session-id'] = headers['mcp-session-id'];
    }
    if (status === 200 && isEventStream(response)) {
      const seen = { answer: !asks };
      await readEvents(
        response,
        ({ data }) => (seen.answer = isAnswerTo(sent, this.deliver(data)) || seen.answer),
      );
      if (!seen.answer) throw brokeOff();
      return;
    }
    if (status === 401) throw faultOfStatus(status);
    const message = parseMessage(await readText(response));
    const answer = isAnswerTo(sent, message) && status !== 403 ? message : undefined;
    // The specification says 404. Many servers say 400, and some of them repeat the request's id.
    const rejected = (status === 404 || status === 400) && this.headers['mcp-session-id'] !== undefined;
    if (rejected && (!answer || blamesSession(answer))) throw new SessionLost();
    if (answer) this.onmessage?.(answer);
    else if (asks || status >= 300) throw faultOfStatus(status);
  }

  private deliver(text: string): JSONRPCMessage | undefined {
    const message = parseMessage(text);
    if (message) this.onmessage?.(message);
    return message;
  }
}

/** JSON-RPC's codes for bad parameters and internal errors are about the call, whatever their text. */
function blamesSession(answer: JSONRPCMessage): boolean {
  return (
    'error' in answer &&
    ![-32602, -32603].includes(answer.error.code) &&
    /session/i.test(answer.error.message)
  );
}

/** Since 2026-07-28, a request's version, method and name are also headers. */
function mirrorOf(message: JSONRPCMessage): Record<string, string> {
  const version = 'method' in message ? message.params?._meta?.[PROTOCOL_VERSION_META_KEY] : undefined;
  if (typeof version !== 'string' || !('method' in message)) return {};
  const name = message.params?.name ?? message.params?.uri;
  return {
    'mcp-protocol-version': version,
    'mcp-method': message.method,
    ...(typeof name === 'string' && { 'mcp-name': headerSafe(name) }),
  };
}

function headerSafe(value: string): string {
  return /^[!-~]+$/.test(value) && !value.startsWith('=?')
    ? value
    : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}
