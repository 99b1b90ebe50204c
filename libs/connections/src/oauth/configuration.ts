import { generateKeyPairSync } from 'node:crypto';
import type { Settings } from '@stagedoor/gate';
import { ALL_GROUPS, pages } from '@stagedoor/kernel';
import { errors, type Configuration, type KoaContextWithOIDC } from 'oidc-provider';
import { errorPage } from './error-page';
import { resourceOf } from './resource';

const HOUR_IN_SECONDS = 3600;

export const ROUTES = {
  authorization: '/authorize',
  token: '/token',
  registration: '/register',
  revocation: '/revoke',
  jwks: '/.well-known/jwks.json',
};

function secondsLeftInGrant({ oidc }: KoaContextWithOIDC): number {
  return Math.max(1, oidc.entities.Grant?.remainingTTL ?? 0);
}

/** The library as a plain OAuth 2.1 server: authorization codes with PKCE, opaque tokens, and no OpenID. */
export function configurationFor({ publicUrl, clientDocuments }: Settings): Configuration {
  const resource = resourceOf(publicUrl);
  return {
    routes: ROUTES,
    responseTypes: ['code'],
    scopes: ['offline_access', ...ALL_GROUPS],
    pkce: { required: () => true },
    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientDefaults: {
      grant_types: ['authorization_code', 'refresh_token'],
      id_token_signed_response_alg: 'ES256',
    },
    // These endpoints read no cookie, so no origin gains anything by calling them.
    clientBasedCORS: () => true,
    // The library insists on a signing key. We issue nothing signed, so it need not last.
    jwks: { keys: [generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' })] },

    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    interactions: { url: (_, { uid }) => publicUrl + pages.consent(uid) },
    renderError(context, { error, error_description }) {
      context.type = 'html';
      context.body = errorPage(error_description ?? error);
    },

    // Whether or not the client asked for `offline_access`: many that need a refresh token do not.
    issueRefreshToken: (_, client) => client.grantTypeAllowed('refresh_token'),
    expiresWithSession: () => false,
    rotateRefreshToken: false,
    revokeGrantPolicy: () => true,
    ttl: {
      Interaction: HOUR_IN_SECONDS / 2,
      Session: 60,
      AuthorizationCode: 60,
      AccessToken: (context) => Math.min(HOUR_IN_SECONDS, secondsLeftInGrant(context)),
      // A used token is kept to the connection's end, so that its reuse is noticed. The connection lapses by itself.
      RefreshToken: secondsLeftInGrant,
    },

    features: {
      devInteractions: { enabled: false },
      dPoP: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
      registration: { enabled: true, issueRegistrationAccessToken: false },
      clientIdMetadataDocument: { enabled: clientDocuments, ack: 'draft-03' },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      resourceIndicators: {
        enabled: true,
        defaultResource: () => resource,
        useGrantedResource: () => true,
        getResourceServerInfo(_, asked) {
          if (asked !== resource) throw new errors.InvalidTarget(`the only resource here is ${resource}`);
          return { audience: resource, scope: ALL_GROUPS.join(' '), accessTokenFormat: 'opaque' };
        },
      },
    },
  };
}
