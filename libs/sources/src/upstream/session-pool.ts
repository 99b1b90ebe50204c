import { ProtocolError } from '@modelcontextprotocol/client';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '@stagedoor/gate';
import { now, SECOND } from '@stagedoor/kernel';
import { Fault, SessionLost } from './fault';
import type { Session } from './session';

const MOST_SESSIONS = 1000;

/** Whose session it is. No two connections share one, so neither sees the other's state. */
interface Holder {
  readonly source: string;
  /** Rises when the source's credentials change. */
  readonly revision: number;
  readonly party: string;
  readonly stdio: boolean;
}

interface Entry extends Holder {
  readonly session: Promise<Session>;
  busy: number;
  usedAt: number;
}

const UNSUPPORTED_VERSION = -32022;

/** Whether a request was turned away unread, as by a source that has restarted, perhaps in the other era. */
function isOutdated(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code === UNSUPPORTED_VERSION;
  return (
    error instanceof SessionLost ||
    (error instanceof Fault && error.status === 'not_mcp' && !error.mayHaveRun)
  );
}

/** This process's open sessions, the least recently used first. */
@Injectable()
export class SessionPool implements OnModuleDestroy {
  private readonly entries = new Map<string, Entry>();
  private readonly reaper: NodeJS.Timeout;

  constructor(private readonly settings: Settings) {
    this.reaper = setInterval(() => {
      const horizon = now().getTime() - settings.sources.idleSeconds * SECOND;
      void this.close(({ busy, usedAt }) => busy === 0 && usedAt < horizon);
    }, SECOND).unref();
  }

  async onModuleDestroy(): Promise<void> {
    clearInterval(this.reaper);
    await this.close(() => true);
  }

  /** Parallel callers share one opening. A session that is found dead before the act has begun is replaced, once. */
  async use<Result>(
    holder: Holder,
    open: () => Promise<Session>,
    act: (session: Session) => Promise<Result>,
    retry = true,
  ): Promise<Result> {
    const key = `${holder.source} ${holder.revision} ${holder.party}`;
    const joined = this.entries.get(key);
    const entry = joined ?? {
      ...holder,
      session: this.makeRoom(holder.stdio).then(open),
      busy: 0,
      usedAt: 0,
    };
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.busy++;
    let session: Session | undefined;
    try {
      session = await entry.session;
      if (session.closed) throw new SessionLost();
      return await act(session);
    } catch (error) {
      const lost = session !== undefined && isOutdated(error);
      const hung = holder.stdio && error instanceof Fault && error.status === 'timed_out';
      if ((lost || hung || !session) && this.entries.get(key) === entry) this.entries.delete(key);
      // An opening that began before this call says nothing of how the source is now.
      if (!retry || !(lost || (joined && !session))) throw error;
    } finally {
      entry.busy--;
      entry.usedAt = now().getTime();
      // Only now, as closing it would cut off the calls that have yet to learn that they were not run.
      if (entry.busy === 0 && this.entries.get(key) !== entry) void session?.close();
    }
    return this.use(holder, open, act, false);
  }

  async close(which: (entry: Readonly<Entry>) => boolean): Promise<void> {
    const chosen = [...this.entries].filter(([, entry]) => which(entry));
    for (const [key] of chosen) this.entries.delete(key);
    await Promise.allSettled(chosen.map(async ([, { session }]) => (await session).close()));
  }

  private makeRoom(stdio: boolean): Promise<void> {
    const alike = [...this.entries.values()].filter((entry) => entry.stdio === stdio);
    const most = stdio ? this.settings.sources.processes : MOST_SESSIONS;
    if (alike.length < most) return Promise.resolve();
    const idle = alike.find(({ busy }) => busy === 0);
    const what = stdio ? 'programs (STAGEDOOR_STDIO_PROCESSES)' : 'sessions with sources';
    if (!idle)
      throw new Fault('over_limit', `Stagedoor is at its limit of ${most} ${what}. Retry in a moment.`);
    return this.close((entry) => entry === idle);
  }
}
