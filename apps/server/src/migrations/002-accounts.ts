import { SqlMigration } from './sql-migration';

export class Accounts1798675200001 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE people (id text COLLATE "C" PRIMARY KEY, email text UNIQUE, admin boolean NOT NULL);
    CREATE TABLE linked_accounts (issuer text, subject text, person text NOT NULL, PRIMARY KEY (issuer, subject));
    CREATE INDEX ON linked_accounts (person);
    CREATE TABLE members (person text, channel text COLLATE "C", owner boolean NOT NULL, PRIMARY KEY (person, channel));
    CREATE INDEX ON members (channel);

    CREATE TABLE passwords (person text PRIMARY KEY, hash text NOT NULL);
    CREATE TABLE authenticators (
      id        text PRIMARY KEY,
      person    text NOT NULL UNIQUE,
      secret    text NOT NULL,
      last_step integer NOT NULL
    );
    CREATE TABLE passkeys (
      id         text PRIMARY KEY,
      person     text NOT NULL,
      credential text NOT NULL UNIQUE,
      public_key text NOT NULL,
      counter    bigint NOT NULL
    );
    CREATE INDEX ON passkeys (person);
    CREATE TABLE recovery_codes (person text, digest text, PRIMARY KEY (person, digest));
    CREATE TABLE provider_secrets (provider text PRIMARY KEY, secret text NOT NULL);
    CREATE TABLE spent_tickets (id text PRIMARY KEY, expires_at timestamptz NOT NULL);

    CREATE TABLE sessions (
      digest      text PRIMARY KEY,
      id          text COLLATE "C" NOT NULL,
      person      text NOT NULL,
      lockouts    integer NOT NULL,
      awaits_code boolean NOT NULL,
      device      text NOT NULL,
      address     text NOT NULL,
      started_at  timestamptz NOT NULL,
      seen_at     timestamptz NOT NULL,
      expires_at  timestamptz NOT NULL
    );
    CREATE INDEX ON sessions (person, id);
    CREATE TABLE confirmations (
      session    text REFERENCES sessions ON DELETE CASCADE,
      purpose    text,
      expires_at timestamptz NOT NULL,
      PRIMARY KEY (session, purpose)
    );

    CREATE TABLE invitations (
      id         text COLLATE "C" PRIMARY KEY,
      digest     text NOT NULL UNIQUE,
      channel    text,
      role       text,
      inviter    text,
      email      text,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX ON invitations (channel, id);

    CREATE TABLE notices (
      id          text COLLATE "C" PRIMARY KEY,
      person      text NOT NULL,
      kind        text NOT NULL,
      title       text NOT NULL,
      text        text NOT NULL,
      page        text NOT NULL,
      connections jsonb NOT NULL,
      at          timestamptz NOT NULL,
      read        boolean NOT NULL
    );
    CREATE INDEX ON notices (person, id);

    CREATE TABLE mails (
      id         text COLLATE "C" PRIMARY KEY,
      person     text,
      letter     text NOT NULL,
      attempts   integer NOT NULL,
      due_at     timestamptz NOT NULL,
      expires_at timestamptz NOT NULL
    );
  `;
}
