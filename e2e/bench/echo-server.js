// As little of an MCP server as will do, so that the benchmark measures what stands in front of it.
import { createServer } from 'node:http';
import process from 'node:process';
import { setTimeout } from 'node:timers/promises';

const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
const tools = ['echo', 'slow', ...Array.from({ length: 48 }, (_, index) => `other_${index}`)].map((name) => ({
  name,
  inputSchema,
}));
const methods = {
  initialize: () => ({
    protocolVersion: '2025-06-18',
    capabilities: { tools: {} },
    serverInfo: { name: 'echo', version: '1' },
  }),
  'tools/list': () => ({ tools }),
  'tools/call': (params) => ({ content: [{ type: 'text', text: params.arguments.text }] }),
};

createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (chunk) => (body += chunk));
  request.on('end', async () => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    if (params?.name === 'slow') await setTimeout(1000);
    const outcome = methods[method]
      ? { result: methods[method](params) }
      : { error: { code: -32601, message: 'No such method.' } };
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  });
}).listen(Number(process.argv[2]), '127.0.0.1');
