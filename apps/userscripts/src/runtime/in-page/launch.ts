import type { CompiledRules } from '../../script/url-rules';
import type { Send } from '../messages';

// What is in this folder is put into pages as text, so no function refers to anything outside itself.

export interface Launch {
  readonly id: string;
  readonly rules: CompiledRules;
}

/** Runs a script where its rules say so, and reports that and its errors. */
export function launch(
  { id, rules }: Launch,
  covers: (rules: CompiledRules, url: string) => boolean,
  send: Send,
  run: () => Promise<unknown>,
): void {
  if (!covers(rules, location.href)) return;
  const report = (message: Parameters<Send>[0]): void => void send(message).catch(() => undefined);
  const fail = (error: unknown): void => {
    report({ kind: 'failed', message: String(error) });
  };
  const failIfOurs = (error: unknown): void => {
    if (error instanceof Error && error.stack?.includes(id)) fail(error);
  };
  addEventListener('error', ({ error }) => {
    failIfOurs(error);
  });
  addEventListener('unhandledrejection', ({ reason }) => {
    failIfOurs(reason);
  });
  report({ kind: 'ran' });
  run().catch((error: unknown) => {
    console.error(error);
    fail(error);
  });
}

/** One Port for each message, so that closing it cancels a request. */
export function sendToWorker(id: string, revision: string): Send {
  const { runtime } = chrome;
  return (message, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const port = runtime.connect();
      const end = (): void => {
        port.disconnect();
        reject(new Error('The request was cut off.'));
      };
      port.onMessage.addListener(({ value, error }: { value?: unknown; error?: string }) => {
        if (error === undefined) resolve(value);
        else reject(new Error(error));
        end();
      });
      port.onDisconnect.addListener(end);
      signal?.addEventListener('abort', end);
      port.postMessage({ ...message, id, revision });
    });
}

/** Among the page's own scripts there is no line to the worker, so reports go by an event to `relay`. */
export function sendByEvent(id: string): Send {
  return (message) => {
    setTimeout(() => dispatchEvent(new CustomEvent(id, { detail: JSON.stringify(message) })));
    return Promise.resolve();
  };
}

/** A page could forge these, so only reports pass, and only a few. */
export function relay(id: string, send: Send): void {
  let left = 10;
  addEventListener(id, (event) => {
    const { kind, message } = JSON.parse((event as CustomEvent<string>).detail) as Record<string, unknown>;
    if (left-- > 0 && (kind === 'ran' || kind === 'failed')) send({ kind, message }).catch(() => undefined);
  });
}
