import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessageSchema, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

/** MCP over a Port: one JSON-RPC object a message. Make it in the same tick as the Port, so that none is missed. */
export class PortTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onerror?: Transport['onerror'];
  onclose?: Transport['onclose'];
  /** What came before the start. */
  private early: unknown[] | undefined = [];
  private closed = false;

  constructor(private readonly port: chrome.runtime.Port) {
    port.onMessage.addListener((message: unknown) => {
      if (this.early) this.early.push(message);
      else this.deliver(message);
    });
    port.onDisconnect.addListener(() => {
      const { lastError } = chrome.runtime;
      if (lastError) this.onerror?.(new Error(lastError.message));
      void this.close();
    });
  }

  start(): Promise<void> {
    if (this.closed) return Promise.reject(new Error('The other extension closed the connection.'));
    const { early = [] } = this;
    this.early = undefined;
    for (const message of early) this.deliver(message);
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve) => {
      this.port.postMessage(message);
      resolve();
    });
  }

  close(): Promise<void> {
    if (!this.closed) {
      this.closed = true;
      this.port.disconnect();
      this.onclose?.();
    }
    return Promise.resolve();
  }

  private deliver(message: unknown): void {
    const { data } = JSONRPCMessageSchema.safeParse(message);
    if (data) this.onmessage?.(data);
    else this.onerror?.(new Error('A message was not JSON-RPC.'));
  }
}
