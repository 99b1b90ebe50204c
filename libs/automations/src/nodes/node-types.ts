import { chatSend } from './chat-send';
import { delay } from './delay';
import { event } from './event';
import { manual } from './manual';
import type { NodeType } from './node-type';
import { timer } from './timer';
import { webhook } from './webhook';

export const NODE_TYPES: readonly NodeType[] = [timer, manual, event, delay, chatSend, webhook];

export function typeOf({ type }: { type: string }): NodeType {
  const found = NODE_TYPES.find((known) => known.type === type);
  if (!found) throw new Error(`The node type ${type} is unknown to this release of Stagedoor.`);
  return found;
}
