import {
  AUTHORIZE,
  CONTROL_VERSION,
  ControlRequest,
  isExtensionId,
  messageOf,
  type ControlReply,
} from '@stagedoor/mcp-link';
import { isAvailable, UNAVAILABLE } from '../runtime/registrations';
import { isAllowed, knock, waiting } from './access';
import { access, putOff } from './stores';

/** In the tab that has them open already, if one does. */
async function showRequests(): Promise<void> {
  await navigator.locks.request('options-tab', async () => {
    const page = chrome.runtime.getURL('options.html');
    const [open] = (await chrome.runtime.getContexts({ contextTypes: ['TAB'] })).filter(({ documentUrl }) =>
      documentUrl?.startsWith(page),
    );
    if (open)
      await Promise.all([
        chrome.tabs.update(open.tabId, { active: true }),
        chrome.windows.update(open.windowId, { focused: true }),
      ]);
    else await chrome.runtime.openOptionsPage();
  });
}

async function replyTo({ channel, version, client }: ControlRequest, caller: string): Promise<ControlReply> {
  const manifest = chrome.runtime.getManifest();
  const service = { namespace: 'userscripts', name: manifest.name, version: manifest.version };
  if (version !== CONTROL_VERSION)
    return {
      ok: false,
      service,
      error: { code: 'UNSUPPORTED_PROTOCOL', message: `It speaks version ${CONTROL_VERSION} alone.` },
    };

  const asked = channel === AUTHORIZE;
  const now = await access.update((before) => knock(before, { ...client, id: caller }, asked, Date.now()));
  const pending = waiting(now).some(({ id }) => id === caller);
  if (asked && pending && now.enabled && !(await putOff.read()).includes(caller)) void showRequests();
  const ready = await isAvailable();
  return {
    ok: true,
    service,
    status: {
      enabled: now.enabled,
      authorized: isAllowed(now, caller),
      ready,
      ...(!ready && { reason: UNAVAILABLE }),
      ...(pending && { pendingApproval: true }),
    },
  };
}

/** A listener for other extensions' messages. Only the ID that the browser supplies says who is calling. */
export function answerControl(
  message: unknown,
  { id }: chrome.runtime.MessageSender,
  reply: (answer: ControlReply) => void,
): boolean {
  const request = ControlRequest.safeParse(message).data;
  if (!request || !isExtensionId(id)) return false;
  replyTo(request, id).then(reply, (error: unknown) => {
    reply({ ok: false, error: { code: 'INTERNAL', message: messageOf(error) } });
  });
  return true;
}
