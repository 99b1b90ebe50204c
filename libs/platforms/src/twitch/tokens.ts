import {
  accessTokenIsExpired,
  getTokenInfo,
  InvalidTokenError,
  refreshUserToken,
  type AccessToken,
  type AccessTokenWithUserId,
  type AuthProvider,
} from '@twurple/auth';
import { PlatformFault } from '../fault';
import { refusedWith, type TwitchApp } from './authorization';

export const REVOKED =
  'Twitch no longer accepts our access: it was revoked, or the account’s password was changed.';

interface Keeper {
  /** As it is now: a new secret ends the old one. */
  app(): Promise<TwitchApp>;
  save(tokens: AccessToken): Promise<void>;
  /** Told when only a person can help. */
  lose(fault: PlatformFault): void;
}

/** One account's tokens. Callers that find them stale together share one refresh, which is stored before it is used. */
export class Tokens implements AuthProvider {
  private refreshing: Promise<void> | undefined;

  constructor(
    readonly clientId: string,
    private readonly userId: string,
    private tokens: AccessToken,
    private readonly keeper: Keeper,
  ) {}

  getCurrentScopesForUser(): string[] {
    return this.tokens.scope;
  }

  getAnyAccessToken(): Promise<AccessTokenWithUserId> {
    return this.getAccessTokenForUser();
  }

  async getAccessTokenForUser(): Promise<AccessTokenWithUserId> {
    return accessTokenIsExpired(this.tokens)
      ? this.refreshAccessTokenForUser()
      : { ...this.tokens, userId: this.userId };
  }

  async refreshAccessTokenForUser(): Promise<AccessTokenWithUserId> {
    await (this.refreshing ??= this.refresh().finally(() => (this.refreshing = undefined)));
    return { ...this.tokens, userId: this.userId };
  }

  /** After a 401 for `refused`, which someone else may have replaced meanwhile. */
  async replace(refused: string): Promise<string> {
    if (this.tokens.accessToken === refused) await this.refreshAccessTokenForUser();
    return this.tokens.accessToken;
  }

  /** Twitch requires this at the start and every hour. */
  async validate(): Promise<void> {
    const { accessToken } = await this.getAccessTokenForUser();
    const isValid = (token: string): Promise<boolean> =>
      getTokenInfo(token).then(
        ({ clientId }) => clientId === this.clientId,
        (error: unknown) => (error instanceof InvalidTokenError ? false : refusedWith(REVOKED)(error)),
      );
    if (!(await isValid(accessToken)) && !(await isValid(await this.replace(accessToken))))
      throw new PlatformFault('revoked', REVOKED);
  }

  private async refresh(): Promise<void> {
    const { clientId, clientSecret } = await this.keeper.app();
    try {
      this.tokens = await refreshUserToken(clientId, clientSecret, this.tokens.refreshToken ?? '').catch(
        refusedWith(REVOKED, 'revoked'),
      );
    } catch (error) {
      if (error instanceof PlatformFault && error.kind === 'revoked') this.keeper.lose(error);
      throw error;
    }
    await this.keeper.save(this.tokens);
  }
}
