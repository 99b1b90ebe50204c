// mcp-proxy in front of an HTTP server, put together as its own command does for a stdio one.
import process from 'node:process';
import { URL } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Server } from '@modelcontextprotocol/server';
import { proxyServer, startHTTPServer } from 'mcp-proxy';

const [upstream, port] = process.argv.slice(2);
const client = new Client({ name: 'mcp-proxy', version: '1' });
await client.connect(new StreamableHTTPClientTransport(new URL(upstream)));
const serverCapabilities = client.getServerCapabilities();

await startHTTPServer({
  host: '127.0.0.1',
  port: Number(port),
  async createServer() {
    const server = new Server(client.getServerVersion(), { capabilities: serverCapabilities });
    await proxyServer({ client, server, serverCapabilities });
    return server;
  },
});
