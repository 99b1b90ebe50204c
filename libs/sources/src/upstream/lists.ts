import type { Transport } from '@modelcontextprotocol/client';

/** Where each list's answer has its entries. */
export const LIST_KEYS = {
  'tools/list': 'tools',
  'prompts/list': 'prompts',
  'resources/list': 'resources',
  'resources/templates/list': 'resourceTemplates',
} as const;

export type ListMethod = keyof typeof LIST_KEYS;

/**
 * In the new era the SDK refuses a whole list for one bad entry. So the entries of a connected transport's lists go
 * past it under the key `entries`, to be judged one by one.
 */
export function carryListsPast(transport: Transport): void {
  const asked = new Map<unknown, string>();
  const [send, deliver] = [transport.send.bind(transport), transport.onmessage];
  transport.send = (message, options) => {
    if ('id' in message && 'method' in message && message.method in LIST_KEYS)
      asked.set(message.id, LIST_KEYS[message.method as ListMethod]);
    return send(message, options);
  };
  transport.onmessage = (message) => {
    const key = 'result' in message ? asked.get(message.id) : undefined;
    if (key === undefined || !('result' in message)) deliver?.(message);
    else {
      asked.delete(message.id);
      deliver?.({ ...message, result: { ...message.result, [key]: [], entries: message.result[key] } });
    }
  };
}
