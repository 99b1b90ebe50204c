import { SqlMigration } from './sql-migration';

export class Connections1798675200002 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE connections (
      id           text COLLATE "C" PRIMARY KEY,
      person       text NOT NULL,
      app          text NOT NULL,
      app_name     text NOT NULL,
      redirect     text NOT NULL,
      groups       jsonb NOT NULL,
      channels     jsonb NOT NULL,
      high_risk    boolean NOT NULL,
      connected_at timestamptz NOT NULL,
      expires_at   timestamptz NOT NULL,
      ends_at      timestamptz NOT NULL,
      ending       text,
      unannounced  boolean NOT NULL,
      paused       boolean NOT NULL,
      approval     text NOT NULL,
      distrusted   boolean NOT NULL,
      settled      boolean NOT NULL
    );
    CREATE INDEX ON connections (person, id);
    CREATE INDEX ON connections USING hash (app);
    CREATE INDEX ON connections USING gin (channels jsonb_path_ops) WHERE ending IS NULL;
    CREATE INDEX ON connections (ends_at) WHERE unannounced;
    CREATE INDEX ON connections (ends_at) WHERE NOT settled;

    CREATE TABLE sponsored (id text COLLATE "C" PRIMARY KEY, kind text NOT NULL, channel text NOT NULL, deleted boolean NOT NULL);
    CREATE INDEX ON sponsored (channel, kind, id);

    CREATE TABLE sponsorships (connection text, id text COLLATE "C", kind text NOT NULL, fate text, PRIMARY KEY (connection, id));
    CREATE INDEX ON sponsorships (id);

    CREATE TABLE oauth_records (
      kind       text,
      digest     text,
      connection text,
      payload    text NOT NULL,
      expires_at timestamptz,
      used_at    timestamptz,
      successor  text,
      PRIMARY KEY (kind, digest)
    );
    CREATE INDEX ON oauth_records (connection);
    CREATE INDEX ON oauth_records (expires_at);
    CREATE INDEX ON oauth_records (used_at) WHERE successor IS NOT NULL;
  `;
}
