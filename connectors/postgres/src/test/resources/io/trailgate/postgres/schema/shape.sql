-- A line for each thing in the user schemas, to compare two databases by.
WITH n AS (SELECT * FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema|public)'),
r AS (SELECT c.* FROM pg_class c JOIN n ON n.oid = relnamespace),
t AS (SELECT t.* FROM pg_type t JOIN n ON n.oid = typnamespace WHERE typtype <> 'b')
SELECT concat_ws(' ', 'schema', nspname, nspacl) FROM n
UNION ALL
SELECT concat_ws(' ', oid::regclass, relkind, relpersistence, reloptions, relreplident, relrowsecurity, relispopulated,
                 reloftype::regtype, relacl, pg_get_partkeydef(oid), pg_get_expr(relpartbound, oid), pg_get_viewdef(oid),
                 (SELECT reloptions FROM pg_class WHERE oid = r.reltoastrelid),
                 ARRAY(SELECT inhparent::regclass FROM pg_inherits WHERE inhrelid = r.oid ORDER BY inhseqno))
  FROM r
UNION ALL
SELECT concat_ws(' ', attrelid::regclass, rank() OVER (PARTITION BY attrelid ORDER BY attnum), attname,
                 format_type(atttypid, atttypmod), attcollation::regcollation, attnotnull, attidentity, attgenerated,
                 attislocal, attstorage, attcompression, attstattarget, attacl, pg_get_expr(adbin, adrelid),
                 ARRAY(SELECT o FROM unnest(attoptions) o WHERE NOT starts_with(o, 'pg_attver=')))
  FROM r JOIN pg_attribute ON attrelid = r.oid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
 WHERE attnum > 0 AND NOT attisdropped
UNION ALL
-- From 18, a partition that adopts an index as its primary key counts those columns' NOT NULL as its own.
SELECT concat_ws(' ', conrelid::regclass, contypid::regtype, CASE WHEN conparentid = 0 THEN conname END,
                 conislocal OR contype = 'n' AND (SELECT relispartition FROM pg_class WHERE oid = conrelid),
                 pg_get_constraintdef(c.oid))
  FROM pg_constraint c JOIN n ON n.oid = connamespace
UNION ALL
SELECT concat_ws(' ', pg_get_indexdef(oid), indisvalid, indisclustered, indisreplident)
  FROM r JOIN pg_index ON indexrelid = oid
UNION ALL
SELECT concat_ws(' ', oid::regclass, seqtypid::regtype, seqstart, seqincrement, seqmin, seqmax, seqcache, seqcycle,
                 (SELECT refobjid::regclass FROM pg_depend WHERE objid = r.oid AND refobjsubid > 0))
  FROM r JOIN pg_sequence ON seqrelid = oid
UNION ALL
SELECT concat_ws(' ', oid::regtype, typtype, format_type(typbasetype, typtypmod), typnotnull, typcollation::regcollation,
                 pg_get_expr(typdefaultbin, 0), typacl, rngsubtype::regtype, rngmultitypid::regtype, rngsubdiff,
                 rngcollation::regcollation, (SELECT opcname FROM pg_opclass WHERE oid = rngsubopc),
                 ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder))
  FROM t LEFT JOIN pg_range ON rngtypid = oid
UNION ALL
SELECT concat_ws(' ', c.oid::regcollation, to_jsonb(c) - '{oid, collnamespace, collowner}'::text[])
  FROM pg_collation c JOIN n ON n.oid = collnamespace
UNION ALL
SELECT concat_ws(' ', p.oid::regprocedure, proacl, proparallel, aggtransfn, agginitval,
                 CASE WHEN prokind <> 'a' THEN pg_get_functiondef(p.oid) END)
  FROM pg_proc p JOIN n ON n.oid = pronamespace LEFT JOIN pg_aggregate ON aggfnoid = p.oid
UNION ALL
SELECT concat_ws(' ', pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE tgname !~ '_ConstraintTrigger_'
UNION ALL
SELECT definition FROM pg_rules JOIN n ON nspname = schemaname
UNION ALL
SELECT concat_ws(' ', tablename, policyname, permissive, roles, cmd, qual, with_check) FROM pg_policies
UNION ALL
SELECT concat_ws(' ', pg_get_statisticsobjdef(oid), stxstattarget) FROM pg_statistic_ext
UNION ALL
SELECT concat_ws(' ', pg_describe_object(classoid, objoid, objsubid), description) FROM pg_description WHERE objoid >= 16384
