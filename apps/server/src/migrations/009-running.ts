import { SqlMigration } from './sql-migration';

/** For each claim, the milliseconds until each of its charges has room. One whose charges all have room is counted. */
const SPEND = `
  CREATE FUNCTION spend(keys text[], claims jsonb) RETURNS SETOF jsonb LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
  DECLARE
    claim jsonb;
    waits bigint[];
  BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended(key, 0)) FROM unnest(keys) AS key;
    FOR claim IN SELECT jsonb_array_elements(claims) LOOP
      SELECT array_agg(coalesce((
               SELECT until - at FROM uses WHERE uses.key = charge.key AND until > at
               ORDER BY until DESC OFFSET room - 1 LIMIT 1), 0) ORDER BY ordinality)
      INTO waits
      FROM ROWS FROM (jsonb_to_recordset(claim) AS (key text, room integer, at bigint)) WITH ORDINALITY AS charge;
      IF 0 = ALL(waits) THEN
        INSERT INTO uses SELECT * FROM jsonb_to_recordset(claim) AS (key text, until bigint);
      END IF;
      RETURN NEXT to_jsonb(waits);
    END LOOP;
  END $$;`;

export class Running1798675200008 extends SqlMigration {
  protected readonly sql = `
    -- Unlogged, so that counting waits for no disk. A crash of the database starts every count anew.
    CREATE UNLOGGED TABLE uses (key text COLLATE "C" NOT NULL, until bigint NOT NULL);
    CREATE INDEX ON uses (key, until);
    ${SPEND}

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
