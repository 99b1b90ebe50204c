import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { asRefusal, Keyring, Mishaps, requestIdOf, Settings } from '@stagedoor/gate';
import { ALL_GROUPS } from '@stagedoor/kernel';
import Provider, { type KoaContextWithOIDC } from 'oidc-provider';
import requestContext from 'oidc-provider/lib/helpers/als.js';
import { DataSource } from 'typeorm';
import { adapterFor } from './adapters';
import { ClientDocuments } from './client-documents';
import { configurationFor } from './configuration';
import { Grants } from './grants';
import { OAuthRecords } from './records';
import { Registrations } from './registrations';
import { Rotation } from './rotation';
import { noteSignInFailures } from './sign-in-failures';

type Context = Omit<KoaContextWithOIDC, 'oidc'> & Partial<Pick<KoaContextWithOIDC, 'oidc'>>;

/** oidc-provider, with our storage behind it and our corrections to its answers. */
@Injectable()
export class OAuthProvider {
  readonly provider: Provider;
  private readonly callback: ReturnType<Provider['callback']>;
  private underWay = 0;

  constructor(
    private readonly rotation: Rotation,
    private readonly mishaps: Mishaps,
    settings: Settings,
    keyring: Keyring,
    records: OAuthRecords,
    grants: Grants,
    registrations: Registrations,
    documents: ClientDocuments,
    database: DataSource,
  ) {
    this.provider = new Provider(settings.publicUrl, {
      ...configurationFor(settings),
      cookies: { keys: [keyring.sign('oauth', 'cookies')] },
      adapter: (kind) => adapterFor(kind, records, grants, registrations, database),
      fetch: (url) => documents.fetch(url instanceof Request ? url.url : url.toString()),
    });
    // It builds its addresses from the forwarded headers, which `OAuthEndpoints` sets from PUBLIC_URL.
    this.provider.proxy = true;
    this.provider.on('server_error', (context, error) => {
      this.fail(context, error);
    });
    noteSignInFailures(this.provider, mishaps);
    this.provider.use(async (context, next) => {
      await next();
      await this.amend(context).catch((error: unknown) => {
        this.fail(context, error);
      });
    });
    this.callback = this.provider.callback();
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.underWay++;
    try {
      await this.callback(request, response);
    } finally {
      // Before Node 24, a storage that is switched on taxes every promise in the process. The next request switches it on.
      if (--this.underWay === 0) requestContext.disable();
    }
  }

  private async amend(context: Context): Promise<void> {
    const { oidc, status } = context;
    if (!oidc || status !== 200) return;
    const body = context.body as Record<string, unknown>;

    if (oidc.route === 'discovery') {
      context.body = { ...body, scopes_supported: ALL_GROUPS, response_modes_supported: ['query'] };
    } else if (oidc.route === 'token' && oidc.params?.grant_type === 'refresh_token') {
      const successor = await this.rotation.successorOf(
        String(oidc.params.refresh_token),
        oidc.entities.Grant?.jti ?? '',
      );
      const ended = 'The connection has ended. Sign in again.';
      if (!successor) await this.mishaps.noteSignIn(oidc.client?.clientName, 'refresh', ended);
      context.status = successor ? 200 : 400;
      context.body = successor
        ? { ...body, refresh_token: successor }
        : { error: 'invalid_grant', error_description: ended };
    }
  }

  /** An outage must not look like `invalid_grant`, at which a client throws its tokens away. */
  private fail(context: Context, error: unknown): void {
    const response = context.res as ServerResponse;
    const { message, remedy } = asRefusal(error, requestIdOf(response));
    context.status = 503;
    response.setHeader('Retry-After', String(remedy.retryAfterSeconds ?? 1));
    context.type = 'json';
    context.body = { error: 'temporarily_unavailable', error_description: message };
  }
}
