import { AUTHORIZE, CONTROL_VERSION, ControlReply, PROBE } from './control';
import { messageOf, within } from './within';

const PATIENCE = 2000;

export type ProbeState =
  | 'unreachable'
  | 'error'
  | 'refused'
  | 'endpoint-off'
  | 'approval-pending'
  | 'not-authorized'
  | 'not-ready'
  | 'ready';

interface Probed {
  readonly state: ProbeState;
  /** The provider's or the browser's own words. */
  readonly detail?: string;
  readonly service?: ControlReply['service'];
}

/** The first thing that stands in the way. */
export function stateOf(answer: unknown): Probed {
  const reply = ControlReply.safeParse(answer).data;
  if (!reply) return { state: 'error', detail: 'Its answer is not that of a provider.' };
  const { ok, service, status, error } = reply;
  if (!ok) return { state: 'refused', service, detail: error && `${error.message} (${error.code})` };
  if (!service || !status) return { state: 'error', detail: 'Its answer is incomplete.' };
  if (!status.enabled) return { state: 'endpoint-off', service };
  if (!status.authorized)
    return { state: status.pendingApproval ? 'approval-pending' : 'not-authorized', service };
  return status.ready
    ? { state: 'ready', service }
    : { state: 'not-ready', service, detail: status.reason?.message };
}

async function send(provider: string, channel: string): Promise<Probed> {
  const { name, version } = chrome.runtime.getManifest();
  const request = {
    channel,
    version: CONTROL_VERSION,
    id: crypto.randomUUID(),
    client: { id: chrome.runtime.id, name, version },
  };
  try {
    return stateOf(await within(PATIENCE, chrome.runtime.sendMessage(provider, request)));
  } catch (error) {
    const detail = messageOf(error).slice(0, 500);
    return detail.includes('Receiving end does not exist')
      ? { state: 'unreachable' }
      : { state: 'error', detail };
  }
}

export function probe(provider: string): Promise<Probed> {
  return send(provider, PROBE);
}

/** Only for a click of the user's. A first-generation provider ignores it, and takes the probe that must follow as the request. */
export async function askForAccess(provider: string): Promise<void> {
  await send(provider, AUTHORIZE);
}
