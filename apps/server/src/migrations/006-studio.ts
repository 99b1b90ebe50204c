import { SqlMigration } from './sql-migration';

export class Studio1798675200005 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE platform_apps (platform text PRIMARY KEY, credentials text NOT NULL);

    CREATE TABLE platform_links (
      channel    text,
      platform   text,
      revision   text NOT NULL,
      place      text NOT NULL,
      settings   text NOT NULL,
      trusted    boolean NOT NULL,
      state      text NOT NULL,
      detail     text,
      report     jsonb,
      holder     text,
      held_until timestamptz,
      PRIMARY KEY (channel, platform)
    );

    CREATE TABLE platform_errands (
      id       text PRIMARY KEY,
      revision text NOT NULL,
      action   text NOT NULL,
      input    jsonb NOT NULL,
      asked_at timestamptz NOT NULL DEFAULT now(),
      taken    boolean NOT NULL DEFAULT false,
      outcome  json
    );

    CREATE TABLE chat_messages (
      id          text COLLATE "C" PRIMARY KEY,
      channel     text NOT NULL,
      platform    text NOT NULL,
      platform_id text NOT NULL,
      viewer      text NOT NULL,
      name        text NOT NULL,
      folded_name text NOT NULL,
      level       text NOT NULL,
      text        text NOT NULL,
      folded_text text NOT NULL,
      ours        boolean NOT NULL,
      deleted     boolean NOT NULL DEFAULT false,
      at          timestamptz NOT NULL,
      UNIQUE (channel, platform, platform_id)
    );
    CREATE INDEX ON chat_messages (channel, id);
    CREATE INDEX ON chat_messages (channel, folded_name, id);
    CREATE INDEX ON chat_messages (at);

    CREATE TABLE chat_sent (digest text PRIMARY KEY, at timestamptz NOT NULL);

    CREATE TABLE chat_bans (
      channel  text,
      platform text,
      viewer   text,
      name     text NOT NULL,
      until    timestamptz,
      PRIMARY KEY (channel, platform, viewer)
    );
    CREATE INDEX ON chat_bans (until);

    CREATE TABLE channel_events (
      id          text COLLATE "C" PRIMARY KEY,
      channel     text NOT NULL,
      platform    text NOT NULL,
      platform_id text NOT NULL,
      type        text NOT NULL,
      name        text,
      message     text,
      amount      integer,
      tier        integer,
      test        jsonb,
      at          timestamptz NOT NULL,
      UNIQUE (channel, platform, platform_id)
    );
    CREATE INDEX ON channel_events (channel, id);
    CREATE INDEX ON channel_events (at);

    CREATE TABLE bot_states (
      rule      text PRIMARY KEY,
      channel   text NOT NULL,
      due_at    timestamptz,
      posted_at timestamptz NOT NULL,
      problem   text
    );
    CREATE INDEX ON bot_states (due_at);

    CREATE TABLE music_players (channel text PRIMARY KEY, place text NOT NULL, settings text NOT NULL, trusted boolean NOT NULL);
  `;
}
