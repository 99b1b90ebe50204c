import { Agent, request } from 'node:http';

/** A client of 2025 on one kept-alive socket, light enough to leave the machine to the servers. */
export class Caller {
  private readonly agent = new Agent({ keepAlive: true, maxSockets: 1 });
  private readonly headers;
  private id = 0;

  constructor(
    private readonly url: string,
    token?: string,
  ) {
    const authorization = token && { authorization: `Bearer ${token}` };
    this.headers = {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...authorization,
    };
  }

  async open() {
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
    const answer = await this.post({
      id: this.id,
      method: 'tools/call',
      params: { name, arguments: { text } },
    });
    if (!answer.includes(`"text":"${text}"`)) throw new Error(`${this.url} answered: ${answer}`);
  }

  close() {
    this.agent.destroy();
  }

  private post(message): Promise<string> {
    return new Promise((resolve, reject) => {
      request(this.url, { method: 'POST', agent: this.agent, headers: this.headers }, (response) => {
        let body = '';
        if (response.headers['mcp-session-id'])
          this.headers['mcp-session-id'] = response.headers['mcp-session-id'];
        response
          .setEncoding('utf8')
          .on('data', (chunk) => (body += chunk))
          .on('end', () => resolve(body));
      })
        .on('error', reject)
        .end(JSON.stringify({ jsonrpc: '2.0', ...message }));
    });
  }
}
