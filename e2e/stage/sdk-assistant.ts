import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { expect } from '@playwright/test';

/** The official MCP client, which is told nothing but the server's address. */
export class SdkAssistant {
  private readonly client = new Client(
    { name: 'journey', version: '1' },
    { versionNegotiation: { mode: 'auto' } },
  );
  private readonly saved: Record<string, unknown> = {};
  private readonly authProvider;

  constructor(
    private readonly address: string,
    redirectUrl: string,
    name = 'Journey Assistant',
  ) {
    const slot = (key) => [() => this.saved[key], (value) => void (this.saved[key] = value)];
    const [clientInformation, saveClientInformation] = slot('client');
    const [tokens, saveTokens] = slot('tokens');
    const [codeVerifier, saveCodeVerifier] = slot('verifier');
    const [discoveryState, saveDiscoveryState] = slot('discovery');
    this.authProvider = {
      redirectUrl,
      clientMetadata: { client_name: name, redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
      clientInformation,
      saveClientInformation,
      tokens,
      saveTokens,
      codeVerifier,
      saveCodeVerifier,
      discoveryState,
      saveDiscoveryState,
      redirectToAuthorization: (url) => void (this.saved.signIn = url.href),
      invalidateCredentials: () => void delete this.saved.tokens,
    };
  }

  /** Is turned away, and returns the address to which it would send its user. */
  async knock() {
    await expect(this.client.connect(this.transport())).rejects.toThrow(UnauthorizedError);
    return String(this.saved.signIn);
  }

  async enter(callback: URL) {
    await this.transport().finishAuth(callback.searchParams);
    await this.client.connect(this.transport());
  }

  async call(name: string, input = {}) {
    const { structuredContent, content } = await this.client.callTool({ name, arguments: input });
    return structuredContent ?? JSON.parse(content[0].text);
  }

  private transport() {
    return new StreamableHTTPClientTransport(new URL(this.address), { authProvider: this.authProvider });
  }
}
