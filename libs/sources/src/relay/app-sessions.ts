import { Injectable } from '@nestjs/common';
import { Journal } from '@stagedoor/journal';
import { Dialler, viewerOf } from '../source/dialler';
import { Endpoints } from '../source/endpoint';
import { Inspector } from '../source/inspector';
import type { Pin, Source } from '../source/source';
import { Fault } from '../upstream/fault';
import { toolsOf } from '../upstream/offers';
import { OPENING_SECONDS, type Session } from '../upstream/session';

/** Opens a connection's session with a source, and keeps an eye on the tools that the source shows it. */
@Injectable()
export class AppSessions {
  constructor(
    private readonly journal: Journal,
    private readonly endpoints: Endpoints,
    private readonly dialler: Dialler,
    private readonly inspector: Inspector,
  ) {}

  /** A source that has restarted may have other tools, so each session lists them before its first call. */
  async open(id: string, source: Source, person: string): Promise<Session> {
    const viewer = viewerOf(source, person);
    const session = await this.dialler.open(id, await this.endpoints.of(id), viewer);
    const tools = await toolsOf(session).catch(async (error: unknown) => {
      const { status, message } = session.explain(error, OPENING_SECONDS);
      await session.close();
      throw new Fault(status, message);
    });
    const differs = [...source.pins.values()].some(
      ({ name, digest }) => session.digests.get(name) !== digest,
    );
    if (
      differs ||
      tools.some(({ name, flaw }) => !flaw && !source.pins.has(name)) ||
      source.drift.changed.length > 0
    ) {
      const inspection = { status: 'ok', detail: session.description, tools } as const;
      await this.journal.transact((work) => this.inspector.note(work, id, viewer, inspection));
    }
    session.watch(() => {
      session.digests.clear();
      this.inspector.soon(id, viewer || undefined, true);
    });
    return session;
  }

  /** Whether the session has the tool as it is pinned. Where it seems not to, its list may only be old. */
  async agrees(session: Session, { name, digest }: Pin): Promise<boolean> {
    if (session.digests.get(name) === digest) return true;
    await toolsOf(session).catch((error: unknown) => {
      const fault = session.explain(error, OPENING_SECONDS);
      throw fault.mayHaveRun ? new Fault(fault.status, fault.message) : fault;
    });
    return session.digests.get(name) === digest;
  }
}
