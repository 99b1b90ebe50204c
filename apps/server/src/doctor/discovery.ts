import { publicUrlOf, type Environment } from '../settings/environment';
import { Ailment, ails, PATIENCE } from './check';

const PROXY =
  'Have the proxy pass every path and the Host header on, with no sign-in of its own, and give the server this same PUBLIC_URL.';

function request(url: string, method = 'GET'): Promise<Response> {
  return fetch(url, { method, redirect: 'manual', signal: AbortSignal.timeout(PATIENCE) }).catch(
    ails(
      `${url} cannot be reached`,
      'Start Stagedoor, and check PUBLIC_URL, its name, its certificate and the proxy.',
    ),
  );
}

async function documentAt(url: string): Promise<Partial<Record<string, unknown>>> {
  const response = await request(url);
  if (response.ok && response.headers.get('content-type')?.includes('json'))
    return (await response.json().catch(ails(`${url} is not JSON`, PROXY))) as object;
  throw new Ailment(`${url} answers ${response.status}, and not with its document.`, PROXY);
}

function requireSame(what: string, found: unknown, wanted: string): void {
  if (found !== wanted) throw new Ailment(`${what} is ${JSON.stringify(found)}, and not ${wanted}.`, PROXY);
}

/** The way that an assistant goes from the MCP address to the token endpoint. */
export async function checkDiscovery(environment: Environment): Promise<string> {
  const origin = publicUrlOf(environment, environment.PORT);
  const { status, headers } = await request(`${origin}/mcp`, 'POST');
  const metadata = /resource_metadata="([^"]+)"/.exec(headers.get('www-authenticate') ?? '')?.[1];
  if (status !== 401 || metadata === undefined)
    throw new Ailment(`${origin}/mcp answers ${status}, and not with a request to sign in.`, PROXY);
  requireSame('The address of its metadata', metadata, `${origin}/.well-known/oauth-protected-resource/mcp`);

  const { resource, authorization_servers: servers } = await documentAt(metadata);
  requireSame('The resource', resource, `${origin}/mcp`);
  requireSame('The authorization server', String(servers), origin);
  const { issuer, token_endpoint: token } = await documentAt(
    `${origin}/.well-known/oauth-authorization-server`,
  );
  requireSame('The issuer', issuer, origin);
  requireSame('The token endpoint', token, `${origin}/token`);
  const refusal = await request(`${origin}/token`, 'POST');
  if (!refusal.headers.get('content-type')?.includes('json'))
    throw new Ailment(`${origin}/token answers ${refusal.status}, and not as OAuth does.`, PROXY);
  return `An assistant can find its way in at ${origin}/mcp.`;
}
