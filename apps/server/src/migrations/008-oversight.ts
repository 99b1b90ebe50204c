import { SqlMigration } from './sql-migration';

export class Oversight1798675200007 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE seals (
      number    integer PRIMARY KEY,
      subject   text NOT NULL,
      day       text,
      tx        bigint NOT NULL,
      seq       bigint NOT NULL,
      count     integer NOT NULL,
      digest    text NOT NULL,
      previous  text NOT NULL,
      at        text NOT NULL,
      signature text NOT NULL
    );
    CREATE INDEX ON seals (subject, number);

    CREATE TABLE tallies (
      scope     text,
      dimension text,
      at        timestamptz,
      key       text,
      count     bigint NOT NULL,
      PRIMARY KEY (scope, dimension, at, key)
    );

    -- One row: how far activity is tallied and its lost effects are closed, and the last verification.
    CREATE TABLE oversight_progress (tx bigint NOT NULL, seq bigint NOT NULL, closed_until timestamptz NOT NULL, verification jsonb);
    INSERT INTO oversight_progress VALUES (0, 0, 'epoch');

    CREATE TABLE approvals (
      id         text COLLATE "C" PRIMARY KEY,
      connection text NOT NULL,
      person     text NOT NULL,
      channel    text,
      tool       text NOT NULL,
      high_risk  boolean NOT NULL,
      digest     text NOT NULL,
      arguments  text,
      status     text NOT NULL,
      asked_at   timestamptz NOT NULL,
      lapses_at  timestamptz NOT NULL,
      UNIQUE (connection, digest)
    );
    CREATE INDEX ON approvals (person, id);

    CREATE TABLE undo_previews (
      id         text PRIMARY KEY,
      connection text NOT NULL,
      since      timestamptz NOT NULL,
      keys       jsonb NOT NULL,
      at         timestamptz NOT NULL
    );

    CREATE TABLE chat_penalties (
      channel    text,
      platform   text,
      viewer     text,
      name       text NOT NULL,
      givers     text[] NOT NULL,
      at         timestamptz NOT NULL,
      until      timestamptz,
      PRIMARY KEY (channel, platform, viewer)
    );
    CREATE INDEX ON chat_penalties USING gin (givers);
  `;
}
