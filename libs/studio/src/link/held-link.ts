import { EventEmitter, once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE, SECOND } from '@stagedoor/kernel';
import {
  PlatformFault,
  type Actions,
  type Listener,
  type Session,
  type Traits,
  type Viewer,
} from '@stagedoor/platforms';
import { complain } from '../complain';
import { Pacer } from './pacer';

/** Together they stay within the time that a step of an automation has. */
const PATIENCE = { connecting: 4 * SECOND, pacing: 8 * SECOND, acting: 12 * SECOND };

export type Action = keyof Actions;
export type InputOf<One extends Action> = Parameters<Actions[One]>[0];
export type OutputOf<One extends Action> = Awaited<ReturnType<Actions[One]>>;

/** What a held link stands on. */
export interface Moorings {
  open(life: Pick<Listener, 'ready' | 'interrupted' | 'ended'>): Promise<Session>;
  setState(state: 'connected' | 'connecting', detail: string | null): Promise<void>;
  lapse(detail: string): Promise<void>;
  /** Sends a message by `deliver`, and takes care that it is known as ours. */
  speak(account: Viewer, text: string, deliver: () => Promise<{ id: string }>): Promise<{ id: string }>;
}

/** Keeps one link connected for as long as this process holds it, and is the one place from which it acts. */
export class HeldLink {
  private readonly pacer: Pacer;
  private readonly news = new EventEmitter().setMaxListeners(0);
  private session: Session | undefined;
  private account: Viewer | undefined;
  private trouble = 'It is connecting.';
  private failures = 0;
  private openedAt = 0;
  private retry: NodeJS.Timeout | undefined;
  private released = false;
  /** States are written one after the other, or an older one could land last. */
  private noted = Promise.resolve();

  constructor(
    private readonly traits: Traits,
    private readonly moorings: Moorings,
  ) {
    this.pacer = new Pacer(traits.rates);
    this.open();
  }

  release(): Promise<void> {
    this.released = true;
    this.account = undefined;
    clearTimeout(this.retry);
    this.session?.close();
    return this.noted;
  }

  /** A sent message's `id` is ours, not the platform's. */
  async act(action: Action, input: object): Promise<unknown> {
    if (!this.account)
      await once(this.news, 'ready', { signal: AbortSignal.timeout(PATIENCE.connecting) }).catch(
        () => undefined,
      );
    if (action !== 'send') return this.perform(action, input);

    this.requireAccount();
    const wait = this.pacer.reserve(performance.now(), PATIENCE.pacing);
    if (wait > PATIENCE.pacing) {
      const seconds = Math.ceil((wait - PATIENCE.pacing) / SECOND);
      throw new PlatformFault(
        'rate_limited',
        `${this.traits.title} takes messages only so fast, and the queue is full.`,
        seconds,
      );
    }
    await pause(wait);
    const { text } = input as InputOf<'send'>;
    return this.moorings.speak(
      this.requireAccount(),
      text,
      () => this.perform(action, input) as Promise<{ id: string }>,
    );
  }

  private requireAccount(): Viewer {
    if (!this.account)
      throw new PlatformFault('unreachable', `${this.traits.title} is not connected. ${this.trouble}`);
    return this.account;
  }

  private async perform(action: Action, input: object): Promise<unknown> {
    this.requireAccount();
    const act = this.session?.actions[action] as ((input: object) => Promise<unknown>) | undefined;
    if (!act) throw new Error(`${this.traits.title} declares what it has no action for: ${action}.`);
    const overdue = pause(PATIENCE.acting, undefined, { ref: false }).then(() => {
      throw new PlatformFault('unknown', `${this.traits.title} did not answer in time.`);
    });
    return Promise.race([act(input), overdue]);
  }

  private open(): void {
    this.openedAt = performance.now();
    const opening = this.moorings.open({
      ready: (account, remark) => {
        this.account = account;
        this.note(() => this.moorings.setState('connected', remark ?? null));
        this.news.emit('ready');
      },
      interrupted: (reason) => {
        this.interrupt(reason);
      },
      ended: (fault) => {
        this.recover(fault);
      },
    });
    opening.then(
      (session) => {
        this.session = session;
        if (this.released) session.close();
      },
      (error: unknown) => {
        if (!this.released) complain(error);
        this.recover(new PlatformFault('unreachable', 'Its settings could not be read.'));
      },
    );
  }

  private interrupt(reason: string): void {
    this.account = undefined;
    this.trouble = reason;
    this.note(() => this.moorings.setState('connecting', reason));
  }

  /** A server that is away is tried often, and one that turns us away seldom. A lapse ends the holding, once it is stored. */
  private recover({ kind, message }: PlatformFault): void {
    if (this.released) return;
    this.interrupt(message);
    if (kind === 'revoked') this.note(() => this.moorings.lapse(message));
    this.failures = performance.now() - this.openedAt > MINUTE ? 0 : this.failures + 1;
    const delay = Math.min(
      SECOND * 2 ** (this.failures - 1),
      kind === 'unreachable' ? 10 * SECOND : 5 * MINUTE,
    );
    this.retry = setTimeout(
      () => {
        this.open();
      },
      kind === 'revoked' ? MINUTE : delay,
    );
  }

  private note(write: () => Promise<void>): void {
    if (!this.released) this.noted = this.noted.then(write).catch(complain);
  }
}
