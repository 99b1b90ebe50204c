import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { ChannelDeleted, MemberLeft, MemberRemoved, PersonDeleted } from '@stagedoor/accounts';
import { ConnectionExpired, ConnectionRevoked } from '@stagedoor/connections';
import { Committed, Journal, Reactions, type Work } from '@stagedoor/journal';
import { DataSource, In } from 'typeorm';
import { SignInRow } from '../sign-in/sign-ins';
import { SessionPool } from '../upstream/session-pool';
import { EndpointRow } from './endpoint';
import { InspectionRow, NO_LISTINGS } from './inspection';
import { sources } from './source';
import { SourceRemoved, SourceSwitched } from './source.events';
import { SourceRow } from './source.view';

export async function removeSource(work: Work, source: string): Promise<void> {
  await work.change(sources, source, () => [SourceRemoved({})]);
  work.erase(sources, source);
  work.write(async (db) => {
    for (const table of [EndpointRow, InspectionRow, SignInRow]) await db.delete(table, { source });
  });
}

/** Lets go of what was held for a connection, a source, a channel or a person that is no more. */
@EventsHandler(Committed)
export class Removal implements IEventHandler<Committed> {
  constructor(
    private readonly pool: SessionPool,
    reactions: Reactions,
    journal: Journal,
    { manager: db }: DataSource,
  ) {
    reactions.on('sources-erase', [ChannelDeleted], async (channel) => {
      for (const { id } of await db.findBy(SourceRow, { channel })) {
        await journal.transact((work) => {
          work.attribute({ channel });
          return removeSource(work, id);
        });
      }
    });
    reactions.on('source-sign-ins-leave', [MemberLeft, MemberRemoved], async (channel, { data }) => {
      const within = (await db.findBy(SourceRow, { channel })).map(({ id }) => id);
      await db.delete(SignInRow, { person: String(data.member), source: In(within) });
    });
    reactions.on('source-sign-ins-erase', [PersonDeleted], async (person) => {
      await db.delete(SignInRow, { person });
      await db.update(InspectionRow, { person }, { listings: JSON.stringify(NO_LISTINGS) });
    });
  }

  /** On other nodes, the sessions end when they have been idle. */
  handle({ id, event: { type, data } }: Committed): void {
    const over = [ConnectionRevoked, ConnectionExpired, SourceRemoved].some((ending) => ending.type === type);
    if (over || (type === SourceSwitched.type && data.enabled === false)) {
      void this.pool.close(({ source, party }) => source === id || party === id);
    }
  }
}
