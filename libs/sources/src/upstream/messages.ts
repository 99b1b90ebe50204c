import { StringDecoder } from 'node:string_decoder';
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import type { StreamResponse } from '@stagedoor/gate';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { brokeOff, invalid, MESSAGE_BYTES, tooLarge, type Fault } from './fault';

export function isEventStream({ headers }: StreamResponse): boolean {
  return headers['content-type']?.startsWith('text/event-stream') ?? false;
}

/** Anything that is not a JSON-RPC message reads as nothing. The SDK judges the rest of its shape. */
export function parseMessage(text: string): JSONRPCMessage | undefined {
  try {
    const value = JSON.parse(text) as JSONRPCMessage | null;
    return value?.jsonrpc === '2.0' ? value : undefined;
  } catch {
    return undefined;
  }
}

export function isAnswerTo(
  request: JSONRPCMessage,
  message: JSONRPCMessage | undefined,
): message is JSONRPCMessage {
  return message !== undefined && !('method' in message) && 'id' in request && message.id === request.id;
}

export async function readText(response: StreamResponse): Promise<string> {
  let text = '';
  await read(response, (chunk) => {
    text += chunk;
    return false;
  });
  return text;
}

/** The limit on size is for each event, as a stream may go on for days. */
export function readEvents(
  response: StreamResponse,
  onEvent: (event: EventSourceMessage) => void,
): Promise<void> {
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  return read(response, (chunk) => {
    parser.feed(chunk);
    return events.splice(0).map(onEvent).length > 0 || (chunk.startsWith(':') && chunk.endsWith('\n\n'));
  });
}

/** `take` says whether a chunk completed a message, from which the size is counted anew. */
function read(response: StreamResponse, take: (chunk: string) => boolean): Promise<void> {
  const decoder = new StringDecoder();
  let bytes = 0;
  let fault = brokeOff;
  const fail = (cause: () => Fault): void => {
    fault = cause;
    response.destroy(cause());
  };
  return new Promise((resolve, reject) => {
    response.on('end', resolve);
    response.on('error', () => {
      reject(fault());
    });
    response.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      try {
        if (bytes > MESSAGE_BYTES) fail(tooLarge);
        else if (take(decoder.write(chunk))) bytes = 0;
      } catch {
        fail(invalid);
      }
    });
  });
}
