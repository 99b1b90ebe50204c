import { SqlMigration } from './sql-migration';

const ENVELOPE = `
  tx             bigint NOT NULL DEFAULT pg_current_xact_id()::text::bigint,
  seq            bigint NOT NULL DEFAULT nextval('journal_seq'),
  type           text NOT NULL,
  schema_version integer NOT NULL,
  at             timestamptz NOT NULL,
  actor          jsonb NOT NULL,
  person         text,
  connection     text,
  channel        text,
  call           text NOT NULL,
  data           jsonb NOT NULL,
  content_id     text,
  content_digest text`;

export class Journal1798675200000 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE installation (id text NOT NULL, secret_check text NOT NULL);
    CREATE UNIQUE INDEX installation_one_row ON installation ((true));

    CREATE SEQUENCE journal_seq;

    CREATE TABLE events (
      stream  text COLLATE "C" NOT NULL,
      version integer NOT NULL,
      ${ENVELOPE},
      PRIMARY KEY (stream, version)
    );
    CREATE INDEX ON events (tx, seq);

    CREATE TABLE activity (${ENVELOPE}) PARTITION BY RANGE (at);
    CREATE INDEX ON activity (tx, seq);
    CREATE INDEX ON activity (person, seq);
    CREATE INDEX ON activity (connection, seq);
    CREATE INDEX ON activity (connection, seq) WHERE actor ->> 'kind' = 'app';
    CREATE INDEX ON activity (call) WHERE type = 'EffectFinished';

    CREATE TABLE contents (id text PRIMARY KEY, salt text NOT NULL, fields jsonb NOT NULL);

    CREATE TABLE reactions (
      id      text PRIMARY KEY,
      name    text NOT NULL,
      subject text NOT NULL,
      stream  text COLLATE "C" NOT NULL,
      version integer NOT NULL
    );
  `;
}
