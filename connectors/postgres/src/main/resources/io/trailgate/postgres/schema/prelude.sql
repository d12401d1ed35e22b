-- Stands before each query for text that the target will run. The settings end with that query; quoting everything
-- protects names that are keywords only on a newer server.
SELECT set_config('quote_all_identifiers', 'on', true), set_config('IntervalStyle', 'postgres', true);
WITH wanted (classid, objid) AS (SELECT * FROM unnest(?::oid[], ?::oid[])),
target (version, bypasses_row_security, roles) AS (SELECT ?::int, ?::boolean, ?::text[]),
sequence_options (relid, options) AS NOT MATERIALIZED (
  SELECT seqrelid, format('INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s%s', seqincrement, seqmin, seqmax,
                          seqstart, seqcache, CASE WHEN seqcycle THEN ' CYCLE' END)
    FROM pg_sequence),
attribute AS NOT MATERIALIZED (
  SELECT a.*, typstorage,
         concat(quote_ident(attname), ' ', format_type(atttypid, atttypmod),
                ' COLLATE ' || nullif(attcollation, typcollation)::regcollation) AS declaration
    FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid WHERE attnum > 0 AND NOT attisdropped)
