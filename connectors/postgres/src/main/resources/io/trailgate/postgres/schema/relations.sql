-- A table is created alone and then joined to its parent, which keeps its own order of columns. Only an heir, whose
-- parents are new and give that same order, is created with INHERITS, which also keeps which columns are its own.
WITH heir (relid) AS MATERIALIZED (
  SELECT objid FROM wanted JOIN pg_class c ON c.oid = objid
   WHERE CASE WHEN classid = 'pg_inherits'::regclass AND relkind = 'r' AND NOT relispartition THEN
           (SELECT bool_and(inhparent IN (SELECT objid FROM wanted WHERE classid = 'pg_class'::regclass))
              FROM pg_inherits WHERE inhrelid = c.oid)
           AND ARRAY(SELECT attname FROM attribute WHERE attrelid = c.oid ORDER BY attnum)
             = ARRAY(SELECT attname
                       FROM (SELECT inhparent, inhseqno FROM pg_inherits WHERE inhrelid = c.oid
                             UNION ALL SELECT c.oid, 2147483647) lineage
                       JOIN attribute ON attrelid = inhparent
                      GROUP BY attname ORDER BY min(ARRAY[inhseqno, attnum]))
         END),
relation AS MATERIALIZED (
  SELECT classid, objid, c.*, c.oid::regclass AS name, c.oid IN (SELECT relid FROM heir) AS is_heir,
         pg_relation_size(c.oid) AS size,
         -- No index leads from a column to its constraint, which would tell on a wide table.
         (SELECT jsonb_object_agg(conkey[1], jsonb_build_object(
                   'conname', conname, 'own_not_null', conislocal, 'connoinherit', connoinherit))
            FROM pg_constraint WHERE conrelid = c.oid AND contype = 'n' AND convalidated) AS not_nulls_by_column,
         concat((SELECT ' USING ' || quote_ident(amname) FROM pg_am WHERE oid = relam AND amname <> 'heap'),
                ' WITH (' || nullif(array_to_string(reloptions || ARRAY(
                  SELECT 'toast.' || unnest(reloptions) FROM pg_class WHERE oid = c.reltoastrelid), ', '), '') || ')')
           AS options
    FROM wanted JOIN pg_class c ON (classid, objid) = (c.tableoid, c.oid) WHERE relkind IN ('r', 'p', 'v', 'm'))
SELECT classid, objid, step.*, size
  FROM target, relation r,
  LATERAL (
    SELECT string_agg(CASE WHEN declared THEN concat(declaration, generation, identity_clause, not_null)
                           WHEN own_not_null THEN format('CONSTRAINT %I NOT NULL %I', conname, attname) END,
                      E',\n  ' ORDER BY attnum) AS columns,
           string_agg(format('ALTER %I SET NOT NULL', attname), ', ')
             FILTER (WHERE NOT declared AND attnotnull AND conname IS NULL AND NOT named_not_nulls) AS not_nulls,
           string_agg(setting, ', ') AS settings,
           bool_or(own_identity IS NOT NULL AND identity_clause IS NULL) AS loses_identity
      FROM attribute a,
      jsonb_to_record(not_nulls_by_column -> attnum::text) n (conname text, own_not_null boolean, connoinherit boolean),
      LATERAL (
        SELECT attislocal OR NOT is_heir AS declared,
               current_setting('server_version_num')::int >= 180000 AS named_not_nulls,
               CASE WHEN attidentity <> '' THEN (
                 SELECT format(' GENERATED %s AS IDENTITY (SEQUENCE NAME %s %s)',
                               CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END, relid::regclass, s.options)
                   FROM pg_depend d JOIN sequence_options s ON relid = d.objid
                  WHERE refclassid = r.classid AND refobjid = attrelid AND refobjsubid = attnum
                    AND d.classid = r.classid AND deptype = 'i') END AS own_identity
        OFFSET 0) facts,
      LATERAL (
        SELECT CASE WHEN NOT (relispartition AND version >= 17) THEN own_identity END AS identity_clause,
               -- Before 16 an heir may not repeat its parent's expression.
               CASE WHEN attgenerated <> '' AND NOT (is_heir AND attinhcount > 0 AND version < 16) THEN (
                 SELECT format(' GENERATED ALWAYS AS (%s) %s', pg_get_expr(adbin, adrelid),
                               CASE attgenerated WHEN 's' THEN 'STORED' ELSE 'VIRTUAL' END)
                   FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum) END AS generation,
               CASE WHEN own_not_null OR conname IS NOT NULL AND NOT is_heir
                    THEN format(' CONSTRAINT %I NOT NULL%s', conname,
                                CASE WHEN connoinherit AND version >= 18 THEN ' NO INHERIT' END)
                    WHEN attnotnull AND NOT named_not_nulls THEN ' NOT NULL' END AS not_null,
               (SELECT string_agg(format('ALTER %I SET %s', attname, item), ', ')
                  FROM unnest(ARRAY[
                         'STORAGE ' || CASE nullif(attstorage, typstorage) WHEN 'p' THEN 'PLAIN' WHEN 'm' THEN 'MAIN'
                                            WHEN 'e' THEN 'EXTERNAL' WHEN 'x' THEN 'EXTENDED' END,
                         'COMPRESSION ' || CASE attcompression WHEN 'p' THEN 'pglz' WHEN 'l' THEN 'lz4' END,
                         'STATISTICS ' || nullif(attstattarget, -1),
                         -- Some servers keep bookkeeping of their own among the options, such as pg_attver.
                         (SELECT '(' || string_agg(option, ', ') || ')' FROM unnest(attoptions) option
                           WHERE starts_with(option, 'n_distinct'))]) item
                 WHERE item IS NOT NULL) AS setting) clauses
     WHERE attrelid = r.oid AND relkind <> 'v') attributes,
  LATERAL (VALUES
    (NULL, NULL,
     CASE relkind
       WHEN 'v' THEN format('CREATE VIEW %s%s AS %s', name, options, rtrim(pg_get_viewdef(r.oid), ';'))
       WHEN 'm' THEN format('CREATE MATERIALIZED VIEW %s%s AS %s WITH NO DATA', name, options,
                            rtrim(pg_get_viewdef(r.oid), ';'))
       ELSE concat_ws(E';\n',
         format(E'CREATE %sTABLE %s (\n  %s)%s%s%s', CASE WHEN relpersistence = 'u' AND relkind = 'r' THEN 'UNLOGGED ' END,
                name, columns,
                CASE WHEN is_heir THEN (
                  SELECT ' INHERITS (' || string_agg(inhparent::regclass::text, ', ' ORDER BY inhseqno) || ')'
                    FROM pg_inherits WHERE inhrelid = r.oid) END,
                ' PARTITION BY ' || pg_get_partkeydef(r.oid), options),
         'ALTER TABLE ' || name || ' ' || not_nulls,
         'ALTER TABLE ' || name || ' OF ' || nullif(reloftype, 0)::regtype)
     END,
     CASE WHEN loses_identity THEN 'The identity columns of partitions themselves, which PostgreSQL 17 forbids' END),
    ('column settings', NULL, 'ALTER TABLE ONLY ' || name || ' ' || settings,
     CASE WHEN reltablespace <> 0 THEN 'Tablespaces (the default one is used)' END),
    ('replica identity', 'KEYS',
     CASE WHEN relkind IN ('r', 'p') THEN 'ALTER TABLE ONLY ' || name || ' REPLICA IDENTITY '
       || CASE relreplident WHEN 'f' THEN 'FULL' WHEN 'n' THEN 'NOTHING' END END,
     NULL),
    -- Before 18 a partitioned table can only be analyzed together with all below it.
    ('statistics', 'STATISTICS',
     CASE WHEN relkind = 'p' AND version >= 18 THEN 'ANALYZE ONLY ' || name
          WHEN relkind = 'r' OR relkind = 'p' AND NOT relispartition THEN 'ANALYZE ' || name END,
     NULL),
    (NULL, 'FINISH',
     'ALTER TABLE ' || name || ' ' || nullif(concat_ws(', ',
       CASE WHEN relrowsecurity THEN 'ENABLE ROW LEVEL SECURITY' END,
       CASE WHEN relforcerowsecurity AND bypasses_row_security THEN 'FORCE ROW LEVEL SECURITY' END), ''),
     CASE WHEN relforcerowsecurity AND NOT bypasses_row_security
          THEN 'FORCE ROW LEVEL SECURITY, which would hide rows from a target user without BYPASSRLS' END),
    ('contents', 'FINISH',
     CASE WHEN relkind = 'm' AND relispopulated THEN format('REFRESH MATERIALIZED VIEW %1$s; ANALYZE %1$s', name) END,
     NULL)) step (detail, phase, sql, note)
UNION ALL
SELECT classid, objid, NULL, NULL,
       (SELECT string_agg(
                 CASE WHEN relkind IN ('i', 'I')
                      THEN format('ALTER INDEX %s ATTACH PARTITION %s', inhparent::regclass, c.oid::regclass)
                      WHEN relispartition
                      THEN format('ALTER TABLE %s ATTACH PARTITION %s %s', inhparent::regclass, c.oid::regclass,
                                  pg_get_expr(relpartbound, c.oid))
                      ELSE format('ALTER TABLE %s INHERIT %s', c.oid::regclass, inhparent::regclass) END,
                 E';\n' ORDER BY inhseqno)
          FROM pg_inherits WHERE inhrelid = c.oid),
       NULL, 0
  FROM wanted JOIN pg_class c ON c.oid = objid
 WHERE classid = 'pg_inherits'::regclass AND objid NOT IN (SELECT relid FROM heir)
