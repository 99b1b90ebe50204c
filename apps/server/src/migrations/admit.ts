/** Each statement of a function takes a new snapshot, so the versions are read after the wait for the locks. */
const CHECK_FENCES = `
  PERFORM CASE WHEN name = ANY(written) THEN pg_advisory_xact_lock(hashtextextended(name, 0))
               ELSE pg_advisory_xact_lock_shared(hashtextextended(name, 0)) END
  FROM unnest(locked) AS name;

  SELECT coalesce(jsonb_object_agg(name, (SELECT coalesce(max(version), 0) FROM events WHERE stream = name)), '{}')
  INTO present
  FROM jsonb_array_elements_text(drafts -> 'streams') AS name;

  SELECT array_agg(
    (draft.milliseconds IS NULL
      OR extract(epoch FROM clock_timestamp() - statement_timestamp()) * 1000 < draft.milliseconds)
    AND present @> draft.versions
    ORDER BY draft.ordinality)
  INTO verdicts
  FROM ROWS FROM (jsonb_to_recordset(drafts -> 'fences') AS (milliseconds bigint, versions jsonb))
    WITH ORDINALITY AS draft;`;

/**
 * A key's uses are numbered, so a use has room once the one that lies `room` back has run out. A draft is counted on all
 * of its keys or on none. Only the first in line proves a key used up: those behind it may wait for one that is not counted.
 */
const COUNT_DRAWS = `
  WITH asked AS (
    SELECT draw.*, row_number() OVER (PARTITION BY key ORDER BY fence) AS turn,
      (SELECT coalesce(max(number), 0) FROM uses WHERE key = draw.key) AS last
    FROM jsonb_to_recordset(drafts -> 'draws') AS draw (fence integer, key text, room bigint, at bigint, until bigint)
    WHERE verdicts[fence]
  ), short AS (
    SELECT fence, key, turn, freed
    FROM asked, LATERAL (SELECT (SELECT until FROM uses WHERE key = asked.key AND number = last + turn - room)) AS back (freed)
    WHERE turn > room OR freed > at
  ), counted AS (
    INSERT INTO uses
    SELECT key, last + row_number() OVER (PARTITION BY key ORDER BY fence), until
    FROM asked WHERE fence NOT IN (SELECT fence FROM short)
  )
  SELECT coalesce(array_agg(fence), '{}'), jsonb_object_agg(key, freed) FILTER (WHERE turn = 1)
  INTO refused, exhausted
  FROM short;

  FOREACH place IN ARRAY refused LOOP
    verdicts[place] := false;
  END LOOP;`;

const INSERT_RECORDS = `
  INSERT INTO activity (type, schema_version, at, actor, person, connection, channel, call, data, content_id, content_digest)
  SELECT type, schema_version, at, actor, person, connection, channel, call, data, content_id, content_digest
  FROM jsonb_to_recordset(drafts -> 'records') AS record (
    fence integer, type text, schema_version integer, at timestamptz, actor jsonb, person text, connection text,
    channel text, call text, data jsonb, content_id text, content_digest text)
  WHERE verdicts[fence];`;

/**
 * The database's half of `Fences`. It is planned once for each connection, perhaps while the tables are small, and must not
 * go on reading them whole as they grow.
 */
export const ADMIT = `
  CREATE FUNCTION admit(locked text[], written text[], drafts jsonb, OUT verdicts boolean[], OUT exhausted jsonb)
  LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
  DECLARE
    present jsonb;
    refused integer[];
    place integer;
  BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
      RAISE 'Stagedoor needs default_transaction_isolation to be read committed.';
    END IF;
    ${CHECK_FENCES}
    IF drafts -> 'draws' <> '[]' THEN ${COUNT_DRAWS}
    END IF;
    IF drafts -> 'records' <> '[]' THEN ${INSERT_RECORDS}
    END IF;
  END $$;`;
