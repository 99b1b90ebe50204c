import { Injectable } from '@nestjs/common';
import { Outbound, OutboundError, Settings } from '@stagedoor/gate';
import Provider from 'oidc-provider';
import { z } from 'zod';
import { normaliseClient } from './normalise';
import { OAuthRecords } from './records';
import { DOCUMENT, Registrations } from './registrations';

const Document = z.looseObject({ client_id: z.string() });

type Document = z.output<typeof Document>;

const DOCUMENT_BYTES = 5 * 1024;
const WITHDRAWN = [404, 410];

/** Stands in until a first fetch succeeds: its host refuses some data centres, and a laptop can be offline. */
const CLAUDE_CODE: Document = {
  client_id: 'https://claude.ai/oauth/claude-code-client-metadata',
  client_name: 'Claude Code',
  redirect_uris: ['http://localhost/callback', 'http://127.0.0.1/callback'],
  token_endpoint_auth_method: 'none',
};

/** All that the library fetches, which is client ID metadata documents and clients' keys, through the guard. */
@Injectable()
export class ClientDocuments {
  constructor(
    private readonly outbound: Outbound,
    private readonly records: OAuthRecords,
    private readonly registrations: Registrations,
    private readonly settings: Settings,
  ) {}

  async fetch(url: string): Promise<Response> {
    const pinned = this.settings.pinnedClients.find(({ client_id }) => client_id === url);
    if (pinned) return answerWith(pinned);

    const response = await this.outbound
      .send({ url, method: 'GET', headers: { Accept: 'application/json' }, seconds: 5, redirects: 0 })
      .catch((error: unknown) => {
        if (error instanceof OutboundError) return undefined;
        throw error;
      });
    if (response && WITHDRAWN.includes(response.status)) await this.records.remove(DOCUMENT, url);
    const json = response?.status === 200 ? parseJson(response.text) : undefined;
    if (!response || json === undefined) return this.lastGoodCopy(url, response?.status);

    const document = Document.safeParse(json).data;
    const caching = { headers: { 'Cache-Control': String(response.headers['cache-control']) } };
    if (document?.client_id !== url) return Response.json(json, caching);
    if (response.text.length <= DOCUMENT_BYTES)
      await this.registrations.saveDocument(url, document, Provider.ctx?.ip ?? '');
    return answerWith(document, caching);
  }

  private async lastGoodCopy(url: string, status = 0): Promise<Response> {
    const shipped = url === CLAUDE_CODE.client_id && !WITHDRAWN.includes(status) ? CLAUDE_CODE : undefined;
    const copy = Document.safeParse((await this.records.find(DOCUMENT, url))?.payload).data ?? shipped;
    return copy ? answerWith(copy) : new Response(null, { status: 502 });
  }
}

function answerWith(document: Document, init?: ResponseInit): Response {
  // A document cannot hold a shared secret, so the default of RFC 7591 does not apply.
  const token_endpoint_auth_method = document.jwks || document.jwks_uri ? 'private_key_jwt' : 'none';
  return Response.json(
    { token_endpoint_auth_method, ...normaliseClient(document), client_id: document.client_id },
    init,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
