import { ALL_GROUPS } from '@stagedoor/kernel';
import { canonicalResource } from './resource';

// Real clients stray from the specifications in ways that the library would refuse. Each function here keeps
// what we use of a request, and drops the rest.

const AUTHORIZE_PARAMETERS = [
  'client_id',
  'redirect_uri',
  'response_type',
  'state',
  'code_challenge',
  'code_challenge_method',
];

const CLIENT_METADATA = [
  'client_name',
  'redirect_uris',
  'token_endpoint_auth_method',
  'token_endpoint_auth_signing_alg',
  'jwks',
  'jwks_uri',
];

const GRANT_TYPES = ['authorization_code', 'refresh_token'];

export function normaliseAuthorization(given: URLSearchParams, publicUrl: string): URLSearchParams {
  const asked = given.getAll('scope').flatMap((scope) => scope.split(' '));
  const scopes = ALL_GROUPS.filter((group) => asked.includes(group));
  return new URLSearchParams([
    ...[...given].filter(([name]) => AUTHORIZE_PARAMETERS.includes(name)),
    ...resources(given, publicUrl),
    // Every request is put to the person, so the only prompt that matters is the one that forbids it.
    ...(given.get('prompt') === 'none' ? [['prompt', 'none'] as [string, string]] : []),
    ['scope', scopes.length > 0 ? scopes.join(' ') : 'read'],
  ]);
}

/** Rights are read from the connection, so a scope here can change nothing. The answer names the real one. */
export function normaliseTokenRequest(given: URLSearchParams, publicUrl: string): URLSearchParams {
  const others = [...given].filter(([name]) => name !== 'scope' && name !== 'resource');
  return new URLSearchParams([...others, ...resources(given, publicUrl)]);
}

export function normaliseClient(given: Record<string, unknown>): Record<string, unknown> {
  const kept = Object.entries(given).filter(
    ([name, value]) => CLIENT_METADATA.includes(name) && value !== null && value !== '',
  );
  const grants: unknown[] = Array.isArray(given.grant_types) ? given.grant_types : [];
  return {
    ...Object.fromEntries(kept),
    ...(grants.length > 0 && { grant_types: GRANT_TYPES.filter((type) => grants.includes(type)) }),
    // Under this type each redirect is judged by itself: HTTPS, loopback on any port, or an app's own scheme.
    application_type: 'native',
  };
}

function resources(given: URLSearchParams, publicUrl: string): [string, string][] {
  const named = given.getAll('resource').filter((resource) => resource !== '');
  const canonical = new Set(named.map((resource) => canonicalResource(resource, publicUrl)));
  return [...canonical].map((resource) => ['resource', resource]);
}
