import { SqlMigration } from './sql-migration';

export class Running1798675200008 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE mishaps (
      kind    text,
      subject text,
      step    text,
      reason  text NOT NULL,
      count   integer NOT NULL,
      at      timestamptz NOT NULL,
      PRIMARY KEY (kind, subject, step)
    );
  `;
}
