import { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import {
  Crowd,
  Mishaps,
  networkOf,
  originAsAsked,
  readForm,
  readJson,
  Settings,
  SMALL_BODY,
  tooLarge,
} from '@stagedoor/gate';
import { Refusal, REFUSAL_STATUS } from '@stagedoor/kernel';
import cors from 'cors';
import { Router, type ErrorRequestHandler, type Request, type RequestHandler, type Response } from 'express';
import { z } from 'zod';
import { ConsentRequests } from '../consent/consent-requests';
import { ROUTES } from './configuration';
import { errorPage } from './error-page';
import { normaliseAuthorization, normaliseClient, normaliseTokenRequest } from './normalise';
import { OAuthProvider } from './oauth-provider';
import { Registrations } from './registrations';

const DISCOVERY = '/.well-known/oauth-authorization-server';

/** Clients try either name, at the root and with the MCP path on either side of it. */
const DISCOVERY_FORMS = [DISCOVERY, '/.well-known/openid-configuration'].flatMap((path) => [
  `${path}{/mcp{/:namespace}}`,
  `/mcp{/:namespace}${path}`,
]);

const RESOURCE_METADATA = '/.well-known/oauth-protected-resource{/mcp{/:namespace}}';

function withStatusOf({ code, remedy }: Refusal, response: Response): Response {
  if (remedy.retryAfterSeconds !== undefined) response.set('Retry-After', String(remedy.retryAfterSeconds));
  return response.status(REFUSAL_STATUS[code]);
}

function refuse(response: Response, refusal: Refusal): void {
  withStatusOf(refusal, response).json({
    error: refusal.remedy.retryAfterSeconds === undefined ? 'invalid_request' : 'temporarily_unavailable',
    error_description: refusal.message,
  });
}

/** A visitor takes a place only once their body is in, or they could hold places by sending slowly. */
function reading(read: (request: Request, response: Response) => Promise<unknown>): RequestHandler {
  return async (request, response, next) => {
    request.body = await read(request, response);
    next();
  };
}

/** A request that finds no place says nothing about its app, so it is no failed sign-in. */
const turnAway: ErrorRequestHandler = (error, { method }, response, next) => {
  if (!(error instanceof Refusal)) next(error);
  else if (method === 'GET')
    withStatusOf(error, response).send(errorPage('Stagedoor is too busy at the moment'));
  else refuse(response, error);
};

/** The OAuth routes: a normaliser in front of the library. */
@Injectable()
export class OAuthEndpoints {
  readonly routes = Router();

  constructor(
    private readonly settings: Settings,
    requests: ConsentRequests,
    registrations: Registrations,
    crowd: Crowd,
    private readonly oauth: OAuthProvider,
    private readonly mishaps: Mishaps,
  ) {
    const { publicUrl } = settings;
    const { authorization, token, registration, revocation, jwks } = ROUTES;
    const queryOf = (request: Request): URLSearchParams => new URL(request.url, publicUrl).searchParams;

    const takePlace: RequestHandler = ({ ip = '' }, response, next) => {
      crowd.enter(networkOf(ip), response);
      next();
    };

    this.routes
      .all([RESOURCE_METADATA, ...DISCOVERY_FORMS, token, registration, revocation], cors())
      .post([token, revocation], reading(readForm))
      .post(
        registration,
        reading((request, response) => readJson(request, response, SMALL_BODY)),
      )
      .all([`${authorization}{/:request}`, token, registration, revocation], takePlace, turnAway)
      .get(RESOURCE_METADATA, (request, response) => {
        const { namespace } = request.params;
        // RFC 9728 §3.3: a client checks this against the address that it was given.
        response.json({
          resource: `${originAsAsked(request, settings) ?? publicUrl}/mcp${namespace ? `/${encodeURIComponent(namespace)}` : ''}`,
          resource_name: 'Stagedoor',
          authorization_servers: [publicUrl],
          scopes_supported: namespace ? ['sources_read', 'sources_write'] : ['read'],
          bearer_methods_supported: ['header'],
        });
      })
      .get(DISCOVERY_FORMS, (request, response) => this.forward(request, response, DISCOVERY))
      .get(jwks, (request, response) => this.forward(request, response, jwks))
      .get(authorization, (request, response) => {
        const query = normaliseAuthorization(queryOf(request), publicUrl);
        return this.forward(request, response, `${authorization}?${query.toString()}`);
      })
      .get(`${authorization}/:request`, async (request, response) => {
        const id = request.params.request;
        if (requests.holdsTicket(id, queryOf(request).get('ticket') ?? '')) {
          await this.forward(request, response, `${authorization}/${id}`);
        } else response.status(400).send(errorPage('the request was not answered in this browser'));
      })
      .post(token, async (request, response) => {
        const form = normaliseTokenRequest(request.body as URLSearchParams, publicUrl);
        await this.forward(request, response, token, form.toString());
      })
      .post(revocation, async (request, response) => {
        await this.forward(request, response, revocation, String(request.body));
      })
      .post(registration, async (request, response) => {
        const metadata = z.looseObject({}).safeParse(request.body).data;
        if (!metadata) throw new Refusal('invalid_input', 'The body must be a JSON object.');
        await registrations.admit(request.ip ?? '');
        await this.forward(request, response, registration, JSON.stringify(normaliseClient(metadata)));
      })
      .use(this.sendError);
  }

  private readonly sendError: ErrorRequestHandler = async (error, { path, headers }, response, next) => {
    if (!(error instanceof Refusal)) {
      next(error);
      return;
    }
    if (path !== ROUTES.revocation)
      await this.mishaps.noteSignIn(
        headers['user-agent'],
        path === ROUTES.registration ? 'registration' : 'code',
        error.message,
      );
    refuse(response, error);
  };

  /** Hands the library a new request: at our public address, with the given path and body. */
  private forward(original: Request, response: Response, url: string, body = ''): Promise<void> {
    const bytes = Buffer.from(body);
    // Encoding it again can make it longer, which the library would report only as a failure to parse.
    if (bytes.length > SMALL_BODY.bytes) throw tooLarge(SMALL_BODY);
    const { host, protocol } = new URL(this.settings.publicUrl);
    const { accept, authorization, cookie } = original.headers;
    const headers = {
      accept,
      authorization,
      cookie,
      // Without its charset, as the body has been encoded again.
      'content-type': original.headers['content-type']?.split(';')[0],
      'content-length': String(bytes.length),
      'x-forwarded-for': original.ip,
      'x-forwarded-host': host,
      'x-forwarded-proto': protocol.slice(0, -1),
    };
    const request = new IncomingMessage(original.socket);
    Object.assign(request, { method: original.method, url, headers, complete: true });
    request.push(bytes);
    request.push(null);
    return this.oauth.answer(request, response);
  }
}
