import { SqlMigration } from './sql-migration';

export class Overlays1798675200006 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE displays (
      id      text COLLATE "C" PRIMARY KEY,
      kind    text NOT NULL,
      channel text NOT NULL,
      type    text,
      deleted boolean NOT NULL
    );
    CREATE INDEX ON displays (channel, kind, id);

    CREATE TABLE overlay_urls (
      id      text PRIMARY KEY,
      kind    text NOT NULL,
      channel text NOT NULL,
      digest  text NOT NULL UNIQUE,
      secret  text NOT NULL
    );

    CREATE TABLE url_recipients (
      connection text,
      id         text COLLATE "C",
      kind       text NOT NULL,
      channel    text NOT NULL,
      works      boolean NOT NULL,
      PRIMARY KEY (connection, id)
    );
    CREATE INDEX ON url_recipients (id);

    CREATE TABLE widget_values (
      widget    text PRIMARY KEY,
      channel   text NOT NULL,
      text      text,
      number    numeric,
      by_person boolean NOT NULL
    );

    CREATE TABLE alerts (
      id      text COLLATE "C" PRIMARY KEY,
      channel text NOT NULL,
      title   text NOT NULL,
      text    text NOT NULL,
      image   text,
      sound   text,
      seconds integer,
      at      timestamptz NOT NULL
    );
    CREATE INDEX ON alerts (channel, at);

    CREATE TABLE media (
      id      text COLLATE "C" PRIMARY KEY,
      channel text NOT NULL,
      name    text NOT NULL,
      kind    text NOT NULL,
      type    text NOT NULL,
      size    integer NOT NULL,
      bytes   bytea NOT NULL
    );
    CREATE INDEX ON media (channel, id);

    CREATE TABLE remotes (
      channel  text,
      remote   text,
      place    text NOT NULL,
      settings text NOT NULL,
      trusted  boolean NOT NULL,
      PRIMARY KEY (channel, remote)
    );
  `;
}
