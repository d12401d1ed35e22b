-- The sequences that the given tables or their partitioned ancestors own or draw on, the free-standing ones beside
-- them, and all in the given schemas. One that a column owns comes once for each table, with that table's ordinal.
WITH RECURSIVE lineage (relid, ordinal) AS (
  SELECT * FROM unnest(?::oid[]) WITH ORDINALITY
  UNION ALL
  SELECT inhparent, ordinal FROM lineage JOIN pg_inherits ON inhrelid = relid
   WHERE (SELECT relispartition FROM pg_class WHERE oid = relid))
SELECT c.oid, nspname AS schema, relname AS name, ordinal, attname AS column, coalesce(deptype = 'i', false) AS identity,
       seqincrement AS increment, seqmin AS min, seqmax AS max,
       CASE WHEN has_sequence_privilege(c.oid, 'SELECT, USAGE') THEN pg_sequence_last_value(c.oid) END AS last_value,
       has_sequence_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE') AS selectable,
       has_sequence_privilege(c.oid, 'UPDATE') AS updatable
  FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid JOIN pg_namespace n ON n.oid = relnamespace
  LEFT JOIN LATERAL (
    SELECT refobjid, deptype, (SELECT attname FROM pg_attribute WHERE attrelid = refobjid AND attnum = refobjsubid)
      FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype IN ('a', 'i', 'e')
     ORDER BY refobjsubid DESC LIMIT 1) holder ON true
  LEFT JOIN lineage ON relid = refobjid
 WHERE (relpersistence = 'p' OR relpersistence = 'u' AND NOT pg_is_in_recovery())
   AND (ordinal IS NOT NULL
        OR nspname = ANY (?::text[])
        OR deptype IS NULL AND relnamespace IN (SELECT relnamespace FROM lineage JOIN pg_class ON oid = relid)
        OR c.oid IN (SELECT refobjid FROM lineage JOIN pg_attrdef d ON adrelid = relid
                       JOIN pg_depend ON classid = d.tableoid AND objid = d.oid AND refclassid = 'pg_class'::regclass))
 ORDER BY c.oid, ordinal
