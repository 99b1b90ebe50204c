import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { channelIn, Notifier } from '@stagedoor/accounts';
import { complainer, Jobs, Journal, newId, type Work } from '@stagedoor/journal';
import { pages, Refusal, SECOND } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { Fault } from '../upstream/fault';
import { listingsOf, toolsOf } from '../upstream/offers';
import { OPENING_SECONDS, type Session } from '../upstream/session';
import { SessionPool } from '../upstream/session-pool';
import { Dialler, EVERYONE, viewerOf } from './dialler';
import { Endpoints, type Endpoint } from './endpoint';
import { storeInspection, type Inspection } from './inspection';
import { compare } from './pinning';
import { sources, type Source } from './source';
import { SourceRow } from './source.view';

const RESTS = 3 * SECOND;
const complain = complainer('Sources');

/** Looks at sources, and withholds the tools that no longer match their pins. */
@Injectable()
export class Inspector implements OnModuleDestroy {
  /** The looks that this process has under way or has just had, and whether another was asked for meanwhile. */
  private readonly recent = new Map<string, { again: boolean; hinted: boolean }>();
  private stopped = false;

  constructor(
    private readonly journal: Journal,
    private readonly endpoints: Endpoints,
    private readonly dialler: Dialler,
    private readonly pool: SessionPool,
    private readonly notifier: Notifier,
    database: DataSource,
    jobs: Jobs,
  ) {
    jobs.sweep('sources-sweep', 30 * SECOND, async () => {
      for (const { id } of await database.manager.findBy(SourceRow, { enabled: true })) this.soon(id);
    });
  }

  onModuleDestroy(): void {
    this.stopped = true;
  }

  /** In a session of its own, so that it sees no app's state. */
  async look(source: string, endpoint: Endpoint, person: string): Promise<Inspection> {
    const holder = { source, revision: 0, party: newId(), stdio: 'program' in endpoint };
    const read = async (session: Session): Promise<Inspection> => {
      const tools = await toolsOf(session).catch((error: unknown) => {
        throw session.explain(error, OPENING_SECONDS);
      });
      try {
        return { status: 'ok', detail: session.description, tools, listings: await listingsOf(session) };
      } catch (error) {
        const { message } = session.explain(error, OPENING_SECONDS);
        return {
          status: 'ok',
          detail: `${session.description}. Its prompts and resources could not be listed. ${message}`,
          tools,
        };
      }
    };
    try {
      return await this.pool.use(holder, () => this.dialler.open(source, endpoint, person), read);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { status: error.status, detail: error.message };
    } finally {
      await this.pool.close(({ party }) => party === holder.party);
    }
  }

  async note(work: Work, id: string, person: string, inspection: Inspection): Promise<void> {
    const before = await work.load(sources, id);
    if (!before || before.removed) return;
    work.write((db) => storeInspection(db, id, person, inspection));
    if (
      !inspection.tools ||
      person !== (before.inspector ?? EVERYONE) ||
      (!before.enabled && before.pins.size === 0)
    )
      return;

    work.attribute({ channel: before.channel });
    const after = await work.change(sources, id, compare(inspection.tools));
    if (after?.told && !before.told && after.enabled) await this.tell(work, id, after);
  }

  /**
   * Looks in the background, at most once in a few seconds. A program is not started for that, unless `hinted` says
   * that it has changed: each new session with it lists its tools anyway.
   */
  soon(id: string, person?: string, hinted = false): void {
    const key = `${id} ${person ?? ''}`;
    const recent = this.recent.get(key);
    if (recent) Object.assign(recent, { again: true, hinted: recent.hinted || hinted });
    if (recent || this.stopped) return;
    const state = { again: false, hinted: false };
    this.recent.set(key, state);
    void this.refresh(id, person, hinted)
      .catch((error: unknown) => {
        if (!this.stopped && !(error instanceof Refusal)) complain(error);
      })
      .finally(() => {
        setTimeout(() => {
          this.recent.delete(key);
          if (state.again) this.soon(id, person, state.hinted);
        }, RESTS).unref();
      });
  }

  private async refresh(id: string, person: string | undefined, hinted: boolean): Promise<void> {
    const source = await this.journal.read(sources, id);
    if (!source?.enabled) return;
    // No app opens a session with a program that seems to have no tools left.
    const empty = source.pins.size > 0 && source.drift.gone.length === source.pins.size;
    if (source.stdio && !hinted && !empty) return;
    const viewer = viewerOf(source, person ?? source.inspector ?? EVERYONE);
    const inspection = await this.look(id, await this.endpoints.of(id), viewer);
    await this.journal.transact(async (work) => {
      if ((await work.load(sources, id))?.revision === source.revision)
        await this.note(work, id, viewer, inspection);
    });
  }

  private async tell(work: Work, id: string, { channel: within, namespace, drift }: Source): Promise<void> {
    const channel = await channelIn(work, within);
    await this.notifier.tellHolders(work, channel, 'sources:manage', {
      kind: 'source_changed',
      title: `The tools of ${namespace} in “${channel.name}” have changed`,
      text: `Changed: ${drift.changed.length}. New: ${drift.added.length}. No app gets them until someone accepts them.`,
      page: pages.source(within, id),
    });
  }
}
