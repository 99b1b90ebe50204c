import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The worker of a provider of either generation, written from the contract alone. It runs from its text. */
function provider() {
  const read = async () => ({
    generation: 2,
    namespace: 'notes',
    status: {},
    ...(await chrome.storage.session.get('role')).role,
  });
  const note = (entry) =>
    navigator.locks.request('log', async () => {
      const { log = [] } = await chrome.storage.session.get('log');
      await chrome.storage.session.set({ log: [...log, entry] });
    });

  chrome.runtime.onMessageExternal.addListener(({ channel }, _, reply) => {
    void note(channel)
      .then(read)
      .then(({ generation, namespace, status, answer, silent }) => {
        if (silent) return;
        if (generation === 1 && channel !== 'lumo:probe') return reply();
        const queued = generation === 1 && status.authorized === false && { pendingApproval: true };
        reply(
          answer ?? {
            ok: true,
            service: { namespace, name: 'Notes', version: '1' },
            status: { enabled: true, authorized: true, ready: true, ...status, ...queued },
          },
        );
      });
    return true;
  });

  chrome.runtime.onConnectExternal.addListener((port) =>
    port.onMessage.addListener(async ({ id, method, params }) => {
      await note(method);
      const result = {
        initialize: {
          protocolVersion: '2025-06-18',
          capabilities: { tools: {} },
          serverInfo: { name: 'notes', version: '1' },
        },
        'tools/list': {
          tools: [
            { name: 'Read-Note', annotations: { readOnlyHint: true } },
            { name: 'read note', inputSchema: {} },
            { name: 7 },
            { name: 'hang', annotations: { readOnlyHint: true } },
          ],
        },
        'tools/call': params?.name !== 'hang' && {
          content: [{ type: 'text', text: `${params?.name} of ${chrome.runtime.id}` }],
        },
      }[method];
      if (result) port.postMessage({ jsonrpc: '2.0', id, result });
    }),
  );
}

/** A small extension. Its worker is a provider, and its page can act as a host. */
export function writePeer(folder: string) {
  mkdirSync(folder);
  const manifest = {
    manifest_version: 3,
    name: 'Peer',
    version: '1',
    permissions: ['storage'],
    background: { service_worker: 'peer.js' },
    externally_connectable: { ids: ['*'] },
  };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  writeFileSync(join(folder, 'peer.js'), `(${provider})()`);
  writeFileSync(join(folder, 'page.html'), '<!doctype html><title>Peer</title>');
  return folder;
}

export class Peer {
  private readonly transports = [];

  private constructor(
    readonly id: string,
    private readonly page,
  ) {}

  static async open(context, id: string) {
    const peer = new Peer(id, await context.newPage());
    await peer.page.goto(`chrome-extension://${id}/page.html`);
    await peer.page.exposeFunction('deliver', (index, message) =>
      message ? peer.transports[index].onmessage?.(message) : peer.transports[index].onclose?.(),
    );
    return peer;
  }

  /** How it answers as a provider. */
  plays(role) {
    return this.page.evaluate((value) => chrome.storage.session.set({ role: value }), role);
  }

  /** The channels and methods that it has been sent, since it was last asked. */
  heard() {
    return this.page.evaluate(() =>
      navigator.locks.request('log', async () => {
        const { log = [] } = await chrome.storage.session.get('log');
        await chrome.storage.session.remove('log');
        return log;
      }),
    );
  }

  send(to: string, channel: string, more = {}) {
    return this.page.evaluate(
      ([id, message]) => chrome.runtime.sendMessage(id, message),
      [to, { channel, version: 1, client: { id: this.id, name: 'Peer', version: '1' }, ...more }],
    );
  }

  /** A Port from its page, for an MCP client that runs in the test. */
  transportTo(to: string) {
    const index = this.transports.length;
    const transport = {
      start: () =>
        this.page.evaluate(
          ([id, at]) => {
            const port = (window[`port${at}`] = chrome.runtime.connect(id, { name: 'lumo:mcp' }));
            port.onMessage.addListener((message) => window.deliver(at, message));
            port.onDisconnect.addListener(() => window.deliver(at));
          },
          [to, index],
        ),
      send: (message) =>
        this.page.evaluate(([at, sent]) => window[`port${at}`].postMessage(sent), [index, message]),
      close: () => this.page.evaluate((at) => window[`port${at}`].disconnect(), index),
    };
    this.transports.push(transport);
    return transport;
  }
}
