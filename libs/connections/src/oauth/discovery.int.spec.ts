import { describe, expect, it } from '@jest/globals';
import { useServer } from '@stagedoor/testing';

const server = useServer({}, 'api');
const read = async (path) => (await fetch(server.url + path)).json();

describe('the challenge of /mcp', () => {
  const challenge = (headers) => fetch(`${server.url}/mcp`, { method: 'POST', headers });

  it('leads to the resource’s metadata, and that to the issuer (RFC 9728)', async () => {
    const header = (await challenge()).headers.get('www-authenticate');
    const metadata = await (await fetch(/resource_metadata="([^"]+)"/.exec(header)[1])).json();
    expect(metadata).toMatchObject({
      resource: `${server.url}/mcp`,
      authorization_servers: [server.url],
      scopes_supported: ['read'],
    });
  });

  it('has an error code only when a token was sent', async () => {
    expect((await challenge()).headers.get('www-authenticate')).not.toContain('error');
    expect((await challenge({ authorization: 'Bearer stale' })).headers.get('www-authenticate')).toContain(
      'error="invalid_token"',
    );
  });

  it('can be read by a client in a browser', async () => {
    const { status, headers } = await challenge({ origin: 'http://localhost:6274' });
    expect(status).toBe(401);
    expect(headers.get('access-control-allow-origin')).toBe('*');
    expect(headers.get('access-control-expose-headers')).toContain('WWW-Authenticate');
  });
});

it.each(['/mcp', '/token', '/register', '/revoke', '/.well-known/oauth-authorization-server'])(
  'a preflight to %s is answered without a token, and allows MCP’s headers',
  async (path) => {
    const wanted = 'authorization,mcp-protocol-version,mcp-method,mcp-name';
    const { status, headers } = await fetch(server.url + path, {
      method: 'OPTIONS',
      headers: {
        origin: 'http://localhost:6274',
        'access-control-request-method': 'POST',
        'access-control-request-headers': wanted,
      },
    });
    expect(status).toBe(204);
    expect(headers.get('access-control-allow-headers')).toBe(wanted);
  },
);

describe('the issuer’s metadata (RFC 8414)', () => {
  it.each([
    '/.well-known/oauth-authorization-server',
    '/.well-known/oauth-authorization-server/mcp',
    '/.well-known/openid-configuration',
    '/.well-known/openid-configuration/mcp',
    '/mcp/.well-known/openid-configuration',
  ])('is at %s, with the endpoints where a client would guess them', async (path) => {
    expect(await read(path)).toMatchObject({
      issuer: server.url,
      authorization_endpoint: `${server.url}/authorize`,
      token_endpoint: `${server.url}/token`,
      registration_endpoint: `${server.url}/register`,
      revocation_endpoint: `${server.url}/revoke`,
    });
  });

  it('offers what clients look for, and no OpenID scope', async () => {
    const metadata = await read('/.well-known/oauth-authorization-server');
    expect(metadata).toMatchObject({
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
      token_endpoint_auth_methods_supported: expect.arrayContaining(['none', 'private_key_jwt']),
    });
    expect(metadata.scopes_supported).not.toContain('openid');
    expect(metadata.scopes_supported).not.toContain('offline_access');
  });
});
