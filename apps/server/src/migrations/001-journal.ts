import { ADMIT } from './admit';
import { SqlMigration } from './sql-migration';

const ENVELOPE = `
  tx             bigint NOT NULL DEFAULT journal_tx(pg_current_xact_id()),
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

    CREATE TABLE restorations (id text PRIMARY KEY, backed_up_at timestamptz NOT NULL);

    CREATE SEQUENCE journal_seq;
    -- A restore makes it add an offset, as another cluster counts its transactions from elsewhere.
    CREATE FUNCTION journal_tx(id xid8) RETURNS bigint LANGUAGE sql STABLE RETURN id::text::bigint;

    CREATE TABLE events (
      stream  text COLLATE "C" NOT NULL,
      version integer NOT NULL,
      ${ENVELOPE},
      PRIMARY KEY (stream, version)
    );
    CREATE INDEX ON events (tx, seq);
    CREATE INDEX ON events (at, seq);
    CREATE INDEX ON events (person, at, seq);
    CREATE INDEX ON events (connection, at, seq);
    CREATE INDEX ON events (channel, at, seq);
    CREATE INDEX ON events (channel) WHERE type = 'ChannelAdded';
    CREATE INDEX ON events USING gin ((data -> 'channels') jsonb_path_ops) WHERE type = 'ConsentGiven';

    CREATE TABLE activity (${ENVELOPE}) PARTITION BY RANGE (at);
    CREATE INDEX ON activity (tx, seq);
    CREATE INDEX ON activity (at, seq) WHERE type <> 'EffectFinished';
    CREATE INDEX ON activity (person, at, seq) WHERE type <> 'EffectFinished';
    CREATE INDEX ON activity (connection, at, seq) WHERE type <> 'EffectFinished';
    CREATE INDEX ON activity (connection, at, seq) WHERE type <> 'EffectFinished' AND actor ->> 'kind' = 'app';
    CREATE INDEX ON activity (channel, at, seq) WHERE type <> 'EffectFinished';
    CREATE INDEX ON activity ((data ->> 'tool'), at, seq) WHERE type <> 'EffectFinished';
    CREATE INDEX ON activity (type, at, seq) WHERE type IN ('CallRefused', 'CallFailed');
    CREATE INDEX ON activity ((data ->> 'outcome'), at, seq) WHERE type = 'EffectFinished' AND data ->> 'outcome' <> 'ok';
    CREATE INDEX ON activity (call) WHERE type = 'EffectFinished';

    CREATE TABLE contents (id text PRIMARY KEY, salt text NOT NULL, fields jsonb NOT NULL);

    -- Unlogged, as a count is worth no disk. A crash of the database starts every count anew.
    CREATE UNLOGGED TABLE uses (key text COLLATE "C", number bigint, until bigint NOT NULL, PRIMARY KEY (key, number));

    ${ADMIT}

    CREATE TABLE reactions (
      id      text PRIMARY KEY,
      name    text NOT NULL,
      subject text NOT NULL,
      stream  text COLLATE "C" NOT NULL,
      version integer NOT NULL
    );
  `;
}
