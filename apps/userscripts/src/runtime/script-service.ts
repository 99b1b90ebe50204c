import { messageOf } from '@stagedoor/mcp-link';
import { noteError, runs, scripts, values } from '../library/shelves';
import { bytesOf } from '../script/download';
import { abilitiesOf, type Ability } from '../script/header';
import { isActive, MOST_BYTES, type Script } from '../script/script';
import { mayConnect } from './connect-rule';
import { readsValues } from './injection';
import { ScriptMessage, type Fetched } from './messages';
import { refreshValues } from './registrations';

const MOST_RESPONSE_BYTES = 32 * 1024 * 1024;

function requireGrant({ header }: Script, ability: Ability): void {
  if (!abilitiesOf(header).includes(ability)) throw new Error('The script has no @grant for this.');
}

async function fetchFor(
  script: Script,
  asked: ScriptMessage & { kind: 'request' },
  page: string | undefined,
  signal: AbortSignal,
): Promise<Fetched> {
  requireGrant(script, 'xmlhttpRequest');
  const check = async (url: URL): Promise<void> => {
    if (mayConnect(script.header.connect, url, page)) return;
    const refusal = `The script may not reach ${url.host || url.protocol}. It needs a @connect line for that.`;
    await noteError(script.id, refusal);
    throw new Error(refusal);
  };
  const { url, method, headers, base64, anonymous } = asked;
  await check(new URL(url));
  const body = base64 && !/^(get|head)$/i.test(method) ? Uint8Array.fromBase64(base64) : undefined;
  const response = await fetch(url, {
    method,
    headers,
    body,
    signal,
    credentials: anonymous ? 'omit' : 'include',
  });
  // A browser does not show where a redirect leads before following it, so all that is left is to keep the answer back.
  await check(new URL(response.url));
  const { status, statusText } = response;
  return {
    status,
    statusText,
    finalUrl: response.url,
    headers: [...response.headers],
    base64: (await bytesOf(response, MOST_RESPONSE_BYTES)).toBase64(),
  };
}

async function keepValues(script: Script, changes: [string, string | null][]): Promise<void> {
  requireGrant(
    script,
    changes.some(([, json]) => json !== null) || abilitiesOf(script.header).includes('setValue')
      ? 'setValue'
      : 'deleteValue',
  );
  await values.of(script.id).update((before) => {
    const after = [...new Map([...before, ...changes])].filter(
      (pair): pair is [string, string] => pair[1] !== null,
    );
    if (JSON.stringify(after).length > MOST_BYTES) throw new Error('A script keeps at most 5 MB of values.');
    return after;
  });
}

async function serve(
  message: ScriptMessage,
  page: string | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  const script = await scripts.of(message.id).read();
  if (script?.revision !== message.revision || !isActive(script))
    throw new Error('The script was changed or switched off. Load the page again.');
  switch (message.kind) {
    case 'ran':
      await runs
        .of(script.id)
        .update((before) => ({ ...before, runCount: before.runCount + 1, lastRunAt: Date.now() }));
      return undefined;
    case 'failed':
      return noteError(script.id, message.message);
    case 'values':
      return readsValues(script) ? values.of(script.id).read() : [];
    case 'keep':
      return keepValues(script, message.changes).catch(async (error: unknown) => {
        await noteError(script.id, messageOf(error));
        throw error;
      });
    case 'request':
      return fetchFor(script, message, page, signal);
  }
}

/** Answers the one message of a running script's Port. Its grants are checked here, whatever it was handed in the page. */
export function serveScript(port: chrome.runtime.Port): void {
  const gone = new AbortController();
  port.onDisconnect.addListener(() => {
    gone.abort(chrome.runtime.lastError);
  });
  port.onMessage.addListener((sent: unknown) => {
    const message = ScriptMessage.safeParse(sent).data;
    if (!message) {
      port.disconnect();
      return;
    }
    const act = (): Promise<unknown> => serve(message, port.sender?.url, gone.signal);
    // In the order sent, so that a page which is loaded after a value was set sees that value.
    const served = message.kind === 'request' ? act() : navigator.locks.request(`script:${message.id}`, act);
    void served
      .then((value) => (message.kind === 'keep' ? refreshValues(message.id) : value))
      .then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .then((reply) => {
        if (!gone.signal.aborted) port.postMessage(reply);
      });
  });
}
