import { SqlMigration } from './sql-migration';

export class Sources1798675200004 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE sources (id text COLLATE "C" PRIMARY KEY, channel text NOT NULL, namespace text NOT NULL UNIQUE, enabled boolean NOT NULL);
    CREATE INDEX ON sources (channel, id);
    CREATE TABLE tool_names (name text PRIMARY KEY, source text NOT NULL);
    CREATE INDEX ON tool_names (source);

    CREATE TABLE source_endpoints (source text PRIMARY KEY, endpoint text NOT NULL);
    CREATE TABLE source_inspections (
      source   text,
      person   text,
      status   text NOT NULL,
      detail   text NOT NULL,
      tools    text NOT NULL,
      listings text NOT NULL,
      at       timestamptz NOT NULL,
      PRIMARY KEY (source, person)
    );
    CREATE TABLE source_sign_ins (
      source         text,
      person         text,
      pending        text,
      tokens         text,
      renewing_until timestamptz,
      PRIMARY KEY (source, person)
    );
  `;
}
