import { ApiClient } from '@twurple/api';
import { HttpStatusCodeError } from '@twurple/api-call';
import type { AccessToken } from '@twurple/auth';
import { EventSubWsListener } from '@twurple/eventsub-ws';
import type { Actions, Listener, Session, StreamReport, Surroundings, Viewer } from '../chat-platform';
import { PlatformFault } from '../fault';
import type { TwitchApp } from './authorization';
import { Helix } from './helix';
import { subscribe, type Subscription } from './subscriptions';
import { REVOKED, Tokens } from './tokens';
import { streamOf, twitchActions } from './twitch-actions';

export interface TwitchSettings {
  readonly app: TwitchApp;
  readonly account: Viewer;
  readonly tokens: AccessToken;
}

const MINUTE = 60_000;
/** twurple's log can hold tokens and chat. */
const logger = { custom: (): undefined => undefined };

/** One broadcaster's chat and events. twurple opens a dropped socket again by itself, and subscribes anew. */
export class TwitchSession implements Session {
  readonly actions: Actions;
  private readonly tokens: Tokens;
  private readonly helix: Helix;
  private readonly events: EventSubWsListener;
  private readonly listener: Listener;
  private readonly subscriptions: Set<Subscription>;
  /** Those that the present socket has yet to be given. */
  private readonly pending = new Set<Subscription>();
  private readonly clock: NodeJS.Timeout;
  private validatedAt = 0;
  private switchedAt = 0;
  private waitingSince = Date.now();
  private polledAt = Date.now();
  private over = false;

  constructor(
    private readonly settings: TwitchSettings,
    { listener, load, save }: Surroundings<TwitchSettings>,
  ) {
    const { app, account } = settings;
    this.listener = listener;
    this.tokens = new Tokens(app.clientId, account.id, settings.tokens, {
      app: async () => (await load()).app,
      save: (tokens) => save({ ...settings, tokens }),
      lose: this.end,
    });
    this.helix = new Helix(this.tokens);
    this.actions = twitchActions(this.helix, account.id);
    this.events = new EventSubWsListener({
      apiClient: new ApiClient({ authProvider: this.tokens, logger }),
      logger,
    });
    this.subscriptions = new Set(
      subscribe(this.events, account.id, { ...listener, report: this.hearReport }),
    );
    this.expectAll();
    this.watch();
    this.clock = setInterval(() => void this.keepUp(), 1000);
    this.validate().then(() => {
      if (!this.over) this.events.start();
    }, this.end);
  }

  close(): void {
    this.over = true;
    clearInterval(this.clock);
    this.events.stop();
    // A socket that is between attempts cannot be stopped. It stops itself once it finds nothing to subscribe to.
    for (const subscription of this.pending) subscription.stop();
  }

  private expectAll(): void {
    if (this.pending.size === 0) this.waitingSince = Date.now();
    for (const subscription of this.subscriptions) this.pending.add(subscription);
  }

  private watch(): void {
    const { events, listener } = this;
    events.onUserSocketDisconnect(() => {
      if (this.over) return;
      this.expectAll();
      listener.interrupted('The connection to Twitch was lost.');
    });
    events.onSubscriptionCreateSuccess((subscription) => {
      if (this.over || !this.pending.delete(subscription) || this.pending.size > 0) return;
      listener.ready(this.settings.account);
      // What happened meanwhile is never delivered.
      this.switchedAt = 0;
      void this.poll();
    });
    events.onSubscriptionCreateFailure((_, error) => {
      const status = error instanceof HttpStatusCodeError ? error.statusCode : undefined;
      this.end(
        status === 403
          ? new PlatformFault('revoked', 'Twitch no longer grants all that Stagedoor needs.')
          : new PlatformFault(
              'unreachable',
              `Twitch did not take a subscription${status ? ` (HTTP ${status})` : ''}.`,
            ),
      );
    });
    events.onRevoke((subscription, status) => {
      this.subscriptions.delete(subscription);
      if (status !== 'version_removed') this.end(new PlatformFault('revoked', REVOKED));
      else listener.ready(this.settings.account, `Twitch has retired ${subscription.id}. Update Stagedoor.`);
    });
  }

  private async keepUp(): Promise<void> {
    const now = Date.now();
    if (this.pending.size > 0) {
      if (now - this.waitingSince > MINUTE / 2)
        this.end(new PlatformFault('unreachable', 'Twitch’s events could not be reached.'));
    } else if (now - this.polledAt >= MINUTE) {
      // An outage is no reason to end a socket that works, and the next minute tries again.
      const unlessRevoked = (fault: unknown): void => {
        if (fault instanceof PlatformFault && fault.kind === 'revoked') this.end(fault);
      };
      await Promise.all([
        this.poll(),
        now - this.validatedAt >= 59 * MINUTE && this.validate().catch(unlessRevoked),
      ]);
    }
  }

  private async validate(): Promise<void> {
    await this.tokens.validate();
    this.validatedAt = Date.now();
  }

  /** Helix lags behind the events, so for a while it is not asked after one of them. */
  private async poll(): Promise<void> {
    this.polledAt = Date.now();
    const isQuiet = (): boolean => !this.over && Date.now() - this.switchedAt > 2 * MINUTE;
    const report = isQuiet() && (await streamOf(this.helix, this.settings.account.id).catch(() => undefined));
    if (report && isQuiet()) this.listener.report(report);
  }

  private readonly hearReport = (report: StreamReport): void => {
    if (report.live !== undefined) this.switchedAt = Date.now();
    this.listener.report(report);
  };

  private readonly end = (fault: unknown): void => {
    if (this.over) return;
    this.close();
    this.listener.ended(
      fault instanceof PlatformFault
        ? fault
        : new PlatformFault('unreachable', 'The tokens could not be stored.'),
    );
  };
}
