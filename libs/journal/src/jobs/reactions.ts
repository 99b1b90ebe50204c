import { Injectable } from '@nestjs/common';
import { SECOND, type Envelope, type Event, type EventSchema } from '@stagedoor/kernel';
import { DataSource } from 'typeorm';
import { newId } from '../id';
import { EventCatalogue, type JoinedRow } from '../streams/event-catalogue';
import type { Work } from '../work';
import { Jobs, type Enqueue } from './jobs';

type React = (id: string, event: Event & Envelope) => Promise<void>;

/**
 * What must follow from an event, in a lib that its author need not know. The debt is written in the event's own
 * transaction and struck off after the reaction, which so runs at least once and must be safe to repeat.
 */
@Injectable()
export class Reactions {
  private readonly reactions = new Map<string, { types: string[]; react: React }>();
  private readonly runSoon: Enqueue;

  constructor(
    private readonly database: DataSource,
    private readonly catalogue: EventCatalogue,
    jobs: Jobs,
  ) {
    this.runSoon = jobs.define('react', 'upkeep', (id) => this.run(id));
    jobs.sweep('reactions-sweep', 5 * SECOND, async () => {
      const owed = await database.query<{ id: string }[]>('SELECT id FROM reactions ORDER BY id LIMIT 1000');
      for (const { id } of owed) this.runSoon(id);
    });
  }

  /** `name` is stored, so it must not change. `react` gets the id of the event's stream. */
  on(name: string, events: readonly EventSchema[], react: React): void {
    this.reactions.set(name, { types: events.map(({ type }) => type), react });
  }

  owe(work: Work): void {
    for (const { id: subject, stream, version, events } of work.changed) {
      for (const [index, { type }] of events.entries()) {
        for (const [name] of [...this.reactions].filter(([, { types }]) => types.includes(type))) {
          const id = newId();
          const row = [id, name, subject, stream, version + index + 1];
          work.write((db) => db.query('INSERT INTO reactions VALUES ($1, $2, $3, $4, $5)', row));
          work.afterCommit(() => {
            this.runSoon(id);
          });
        }
      }
    }
  }

  private async run(id: string): Promise<void> {
    const [owed] = await this.database.query<(JoinedRow & { name: string; subject: string })[]>(
      `SELECT name, subject, events.*, contents.fields
       FROM reactions JOIN events USING (stream, version) LEFT JOIN contents ON contents.id = events.content_id
       WHERE reactions.id = $1`,
      [id],
    );
    if (!owed) return;
    const reaction = this.reactions.get(owed.name);
    if (!reaction) throw new Error(`The reaction ${owed.name} has no handler.`);
    await reaction.react(owed.subject, this.catalogue.decode(owed));
    await this.database.query('DELETE FROM reactions WHERE id = $1', [id]);
  }
}
