import { Injectable } from '@nestjs/common';
import {
  MemberLeft,
  MemberRemoved,
  Notifier,
  PasswordReset,
  PersonDeleted,
  PersonDisabled,
} from '@stagedoor/accounts';
import { Journal, Reactions } from '@stagedoor/journal';
import { DataSource } from 'typeorm';
import { AppBlocked } from '../app/app';
import { blockOf, connectionIn } from '../connection/authority';
import { connections } from '../connection/connection';
import { ConnectionDistrusted, ConnectionErased, type Ending } from '../connection/connection.events';
import { distrust, followOut } from '../connection/connection.rules';
import { ConnectionRow } from '../connection/connection.view';
import { Leftovers } from '../leftovers/leftovers';
import { Cascade } from './cascade';
import { endConnection } from './end-connection';
import { endingNotice } from './ending-notices';

/** What ends many connections at once. It winds them all up, and then tells each person once. */
@Injectable()
export class Incidents {
  constructor(
    private readonly journal: Journal,
    private readonly database: DataSource,
    private readonly cascade: Cascade,
    private readonly leftovers: Leftovers,
    private readonly notifier: Notifier,
    reactions: Reactions,
  ) {
    reactions.on('connections-lock-out', [PasswordReset, PersonDisabled], async (person, { type, call }) => {
      const reason = type === PasswordReset.type ? 'password_reset' : 'person_disabled';
      await this.close(call, reason, person, await this.find({ person }));
    });
    reactions.on('connections-disown', [ConnectionDistrusted], async (id, { data, call }) => {
      const connection = data.reason === 'disowned' && (await journal.read(connections, id));
      if (!connection) return;
      await this.close(
        call,
        'disowned',
        connection.owner,
        await this.find({ person: connection.owner, app: connection.app }),
      );
    });
    reactions.on('connections-block', [AppBlocked], (_, { data, call }) =>
      this.block(String(data.app), call),
    );
    reactions.on('connections-follow-out', [MemberLeft, MemberRemoved], async (channel, { data, at }) => {
      for (const { id, person, ending } of await this.find({ person: String(data.member) })) {
        if (ending !== null) continue;
        await journal.transact((work) => {
          work.attribute({ connection: id, person, channel });
          return work.change(connections, id, followOut(channel, at));
        });
      }
    });
    reactions.on('connections-erase', [PersonDeleted], (person) => this.erase(person));
  }

  /** Whether anything may still be running, or readable, because of a connection. */
  async leftAnything({ id, settled }: ConnectionRow): Promise<boolean> {
    return (
      !settled ||
      (await this.leftovers.all(id)).some(
        ({ kind, state }) => state === 'kept' || (kind === 'overlay-url' && state === 'standing'),
      )
    );
  }

  private async block(app: string, incident: string): Promise<void> {
    const rows = await this.find({ app });
    for (const row of rows) {
      if (!(await this.leftAnything(row))) continue;
      await this.journal.transact(async (work) => {
        if ((await blockOf(work, await connectionIn(work, row.id))) !== incident) return;
        work.attribute({ connection: row.id, person: row.person });
        await endConnection(work, row.id, distrust('app_blocked', incident));
      });
    }
    for (const person of new Set(rows.map((row) => row.person))) {
      await this.close(
        incident,
        'app_blocked',
        person,
        rows.filter((row) => row.person === person),
      );
    }
  }

  private async close(
    incident: string,
    reason: Ending,
    person: string,
    rows: ConnectionRow[],
  ): Promise<void> {
    const ended = [];
    for (const { id, appName } of rows) {
      await this.cascade.windUp(id);
      if ((await this.journal.read(connections, id))?.ended?.incident !== incident) continue;
      ended.push({ id, appName, ...(await this.leftovers.aftermathOf(id)) });
    }
    const notice = (ended.length > 0 || reason !== 'app_blocked') && endingNotice(person, reason, ended);
    if (notice)
      await this.journal.transact((work) => this.notifier.tell(work, notice, `${incident}.${person}`));
  }

  private async erase(person: string): Promise<void> {
    for (const { id } of await this.find({ person })) {
      await this.cascade.windUp(id);
      await this.journal.transact(async (work) => {
        work.attribute({ connection: id, person });
        await work.change(connections, id, () => [ConnectionErased({})]);
        work.erase(connections, id);
      });
    }
  }

  private find(where: { person?: string; app?: string }): Promise<ConnectionRow[]> {
    return this.database.manager.find(ConnectionRow, { where, order: { id: 'ASC' } });
  }
}
