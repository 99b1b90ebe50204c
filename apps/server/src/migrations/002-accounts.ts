import { SqlMigration } from './sql-migration';

export class Accounts1798675200001 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE people (id text PRIMARY KEY, email text UNIQUE);

    CREATE TABLE members (person text, channel text, PRIMARY KEY (person, channel));
    CREATE INDEX ON members (channel);

    CREATE TABLE passwords (person text PRIMARY KEY, hash text NOT NULL);

    CREATE TABLE sessions (digest text PRIMARY KEY, person text NOT NULL, expires_at timestamptz NOT NULL);

    CREATE TABLE confirmations (
      session    text REFERENCES sessions ON DELETE CASCADE,
      purpose    text,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (session, purpose)
    );
  `;
}
