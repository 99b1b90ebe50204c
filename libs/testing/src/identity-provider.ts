import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import { Person } from './person';

const CLIENT = { clientId: 'stagedoor', clientSecret: 'marker-provider-secret' };

/** A real OpenID provider on loopback. Its sign-in page takes any name, and its account's address is NAME@example.com. */
export class IdentityProvider {
  private readonly server = createServer();

  /** The input with which `admin_provider_save` adds it. */
  get entry(): typeof CLIENT & { provider: string; name: string; issuer: string } {
    const issuer = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return { ...CLIENT, provider: 'backstage', name: 'Backstage', issuer };
  }

  static async start(stagedoor: string): Promise<IdentityProvider> {
    const self = new IdentityProvider();
    await once(self.server.listen(0, '127.0.0.1').unref(), 'listening');
    const provider = new Provider(self.entry.issuer, {
      clients: [
        {
          client_id: CLIENT.clientId,
          client_secret: CLIENT.clientSecret,
          redirect_uris: [`${stagedoor}/sign-in/backstage`],
        },
      ],
      claims: { email: ['email', 'email_verified'], profile: ['name'] },
      features: { devInteractions: { enabled: false } },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true }),
      }),
    });
    const serve = provider.callback();
    self.server.on('request', (request, response) => {
      void (request.url?.startsWith('/interaction/')
        ? interact(provider, request, response)
        : serve(request, response));
    });
    return self;
  }

  /** Signs in with a browser that has no session here, and returns the query with which it is sent back. */
  async visit(url: string, account: string): Promise<string> {
    const browser = new Person(this.entry.issuer);
    const follow = async (to: string): Promise<string> =>
      (await browser.fetch(to)).headers.get('location') ?? '';
    const resume = await follow(`${await follow(url)}?account=${account}`);
    return new URL(await follow(resume)).search;
  }
}

async function interact(
  provider: Provider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const accountId = new URL(request.url ?? '', provider.issuer).searchParams.get('account');
  if (accountId === null) {
    response.setHeader('Content-Type', 'text/html');
    response.end('<form><input name="account" aria-label="Account"><button>Continue</button></form>');
    return;
  }
  const grant = new provider.Grant({ accountId, clientId: CLIENT.clientId });
  grant.addOIDCScope('openid profile email');
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}
