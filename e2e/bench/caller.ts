import { Agent, request } from 'node:http';

const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

/** A client of 2025, or else of 2026, on one kept-alive socket, light enough to leave the machine to the servers. */
export class Caller {
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 1 });
  private readonly headers;
  private id = 0;

  constructor(
    private readonly url: string,
    token?: string,
    private readonly modern = false,
  ) {
    const authorization = token && { authorization: `Bearer ${token}` };
    this.headers = {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...authorization,
    };
  }

  async open() {
    if (this.modern) return this;
    const params = {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'bench', version: '1' },
    };
    await this.post({ id: ++this.id, method: 'initialize', params });
    this.headers['mcp-protocol-version'] = params.protocolVersion;
    await this.post({ method: 'notifications/initialized' });
    return this;
  }

  /** Every answer is checked, so that a refusal cannot pass for speed. */
  async echo(name: string) {
    const text = `call ${++this.id}`;
    if (this.modern)
      Object.assign(this.headers, {
        'mcp-protocol-version': '2026-07-28',
        'mcp-method': 'tools/call',
        'mcp-name': name,
      });
    const { body: answer } = await this.post({
      id: this.id,
      method: 'tools/call',
      params: { name, arguments: { text }, _meta: this.modern ? ENVELOPE : undefined },
    });
    if (!answer.includes(`"text":"${text}"`)) throw new Error(`${this.url} answered: ${answer}`);
  }

  /** Resolves with the response, whatever it is. With a token, it speaks for that connection. */
  ask(method: string, params: object, token?: string) {
    if (token) this.headers.authorization = `Bearer ${token}`;
    return this.post({ id: ++this.id, method, params });
  }

  close() {
    this.agent.destroy();
  }

  private post(message): Promise<{ status: number; retryAfter?: string; body: string }> {
    return new Promise((resolve, reject) => {
      request(this.url, { method: 'POST', agent: this.agent, headers: this.headers }, (response) => {
        let body = '';
        if (response.headers['mcp-session-id'])
          this.headers['mcp-session-id'] = response.headers['mcp-session-id'];
        response
          .setEncoding('utf8')
          .on('data', (chunk) => (body += chunk))
          .on('end', () =>
            resolve({ status: response.statusCode, retryAfter: response.headers['retry-after'], body }),
          );
      })
        .on('error', reject)
        .end(JSON.stringify({ jsonrpc: '2.0', ...message }));
    });
  }
}
