import { SSEClientTransport, SseError } from '@modelcontextprotocol/sdk/client/sse.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { namespaced, namespaceOf } from '@stagedoor/mcp-link';
import type { Line } from '../sources/mcp-source';
import type { RemoteSetting } from '../sources/settings';
import { Obstacle } from '../sources/source';
import { fetchAs } from './sign-in';

function obstacleIn(error: unknown): Obstacle | undefined {
  const code = error instanceof StreamableHTTPError || error instanceof SseError ? error.code : undefined;
  if (code === 401) return new Obstacle({ state: 'needs-sign-in' });
  if (code === 403) return new Obstacle({ state: 'refused', detail: 'The server answered 403.' });
  return error instanceof TypeError || (error instanceof SseError && code === undefined)
    ? new Obstacle({ state: 'unreachable' })
    : undefined;
}

export function remoteLine(setting: RemoteSetting): Line {
  const { name, url, headers } = setting;
  const namespace = namespaceOf(name, 'server');
  const options = { requestInit: { headers }, fetch: fetchAs(setting) };
  return {
    obstacleIn,
    isDrop: (error) => error instanceof SseError,
    dial: () =>
      Promise.resolve({
        transport:
          setting.transport === 'sse'
            ? new SSEClientTransport(new URL(url), options)
            : new StreamableHTTPClientTransport(new URL(url), options),
        name,
        nameOf: (tool) => namespaced(namespace, tool),
      }),
  };
}
