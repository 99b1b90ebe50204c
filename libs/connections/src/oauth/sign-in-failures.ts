import type { Mishaps, SignInStep } from '@stagedoor/gate';
import type { errors, KoaContextWithOIDC, Provider } from 'oidc-provider';

type Failure = errors.OIDCProviderError;

function stepOf({ oidc }: KoaContextWithOIDC, { error }: Failure): SignInStep {
  if (oidc.route === 'registration') return 'registration';
  if (oidc.route === 'token') return oidc.params?.grant_type === 'refresh_token' ? 'refresh' : 'code';
  if (oidc.route === 'resume') return 'consent';
  return oidc.client || error === 'invalid_request' ? 'authorization' : 'identification';
}

/** An id that we do not know may be a secret in the wrong field, or have one in its query. */
function shorten(id: unknown): string | undefined {
  if (typeof id !== 'string') return undefined;
  const url = URL.parse(id);
  return url?.protocol === 'https:' ? url.origin + url.pathname : `${id.slice(0, 6)}…`;
}

function nameOf(context: KoaContextWithOIDC): unknown {
  const { client, body, params } = context.oidc;
  return client?.clientName ?? body?.client_name ?? shorten(params?.client_id) ?? context.get('user-agent');
}

/** `stagedoor doctor` and uptime checks ask for no grant and name no app. */
function isProbe({ oidc: { params }, headers }: KoaContextWithOIDC): boolean {
  return !(params?.grant_type ?? params?.client_id ?? headers.authorization);
}

/** An app is told little of why it was refused, and its user often nothing. The admin is told the library's whole reason. */
export function noteSignInFailures(provider: Provider, mishaps: Mishaps): void {
  const note = (context: KoaContextWithOIDC, failure: Failure): void => {
    const reason = failure.error_detail ?? failure.error_description ?? failure.error;
    void mishaps.noteSignIn(nameOf(context), stepOf(context, failure), reason);
  };
  provider
    .on('registration_create.error', note)
    .on('authorization.error', note)
    .on('grant.error', (context, failure) => {
      if (!isProbe(context)) note(context, failure);
    });
}
