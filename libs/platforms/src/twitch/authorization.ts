import { HttpStatusCodeError } from '@twurple/api-call';
import { exchangeCode, getAppToken, getTokenInfo, revokeToken, type AccessToken } from '@twurple/auth';
import type { Viewer } from '../chat-platform';
import { PlatformFault } from '../fault';

export interface TwitchApp {
  readonly clientId: string;
  readonly clientSecret: string;
}

const SCOPES = [
  'user:read:chat',
  'user:write:chat',
  'moderator:manage:banned_users',
  'moderator:manage:chat_messages',
  'moderator:read:followers',
  'channel:read:subscriptions',
  'bits:read',
];

export function authorizationUrl({ clientId }: TwitchApp, redirect: string, state: string): string {
  const query = {
    client_id: clientId,
    redirect_uri: redirect,
    response_type: 'code',
    scope: SCOPES.join(' '),
    // So that the person sees which of their accounts it is.
    force_verify: 'true',
    state,
  };
  return `https://id.twitch.tv/oauth2/authorize?${new URLSearchParams(query).toString()}`;
}

export async function checkApp({ clientId, clientSecret }: TwitchApp): Promise<void> {
  await getAppToken(clientId, clientSecret).catch(
    refusedWith('Twitch does not know that client ID with that secret.'),
  );
}

/** The tokens for a code, and whose they are. */
export async function redeem(
  app: TwitchApp,
  code: string,
  redirect: string,
): Promise<{ tokens: AccessToken; account: Viewer }> {
  const failed = refusedWith('Twitch did not take the code. Start again.');
  const tokens = await exchangeCode(app.clientId, app.clientSecret, code, redirect).catch(failed);
  const { userId, userName, scopes } = await getTokenInfo(tokens.accessToken).catch(failed);
  const missing = SCOPES.filter((scope) => !scopes.includes(scope));
  if (userId === null || missing.length > 0)
    throw new PlatformFault(
      'refused',
      `Twitch did not grant ${missing.join(', ') || 'an account'}. Start again.`,
    );
  return { tokens, account: { id: userId, name: userName ?? userId } };
}

/** A courtesy, as we forget the tokens either way. */
export function revoke({ app, tokens }: { app: TwitchApp; tokens: AccessToken }): void {
  revokeToken(app.clientId, tokens.accessToken).catch(() => undefined);
}

/** twurple's errors quote the request's address, which holds the secret, so none of them is passed on. */
export function refusedWith(
  message: string,
  kind: 'refused' | 'revoked' = 'refused',
): (error: unknown) => never {
  return (error) => {
    const status = error instanceof HttpStatusCodeError ? error.statusCode : undefined;
    if (status === 400 || status === 401 || status === 403) throw new PlatformFault(kind, message);
    throw new PlatformFault(
      'unreachable',
      `Twitch could not be reached${status ? ` (HTTP ${status})` : ''}.`,
    );
  };
}
