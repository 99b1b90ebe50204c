import { alert } from './actions/alert';
import { chatSend } from './actions/chat-send';
import { extensionFunction } from './actions/extension-function';
import { chatBan, chatDelete, chatTimeout } from './actions/moderation';
import { music } from './actions/music';
import { obs } from './actions/obs';
import { runAutomation } from './actions/run-automation';
import { sourceTool } from './actions/source-tool';
import { streamerbot } from './actions/streamerbot';
import { webhook } from './actions/webhook';
import { widgetUpdate } from './actions/widget-update';
import { branch, condition } from './logic/comparison';
import { cooldown } from './logic/cooldown';
import { counter } from './logic/counter';
import { delay } from './logic/delay';
import { list } from './logic/list';
import type { NodeType } from './node-type';
import { chatCommand, keyword } from './triggers/chat';
import { cron } from './triggers/cron';
import { event } from './triggers/event';
import { manual } from './triggers/manual';
import { timer } from './triggers/timer';

export const NODE_TYPES: readonly NodeType[] = [
  timer,
  manual,
  event,
  cron,
  chatCommand,
  keyword,
  condition,
  branch,
  delay,
  cooldown,
  counter,
  list,
  chatSend,
  chatDelete,
  chatTimeout,
  chatBan,
  alert,
  widgetUpdate,
  music,
  webhook,
  obs,
  streamerbot,
  sourceTool,
  runAutomation,
  extensionFunction,
];

export function typeOf({ type }: { type: string }): NodeType {
  const found = NODE_TYPES.find((known) => known.type === type);
  if (!found) throw new Error(`The node type ${type} is unknown to this release of Stagedoor.`);
  return found;
}
