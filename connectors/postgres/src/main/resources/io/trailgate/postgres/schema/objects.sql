-- Every user object of a database, by name only. It locks no table, so a busy one that is not replicated cannot hold
-- it up. OIDs below 16384 belong to the system.
WITH object (classid, objid, kind, parent_classid, parent_objid, namespace, name, owner, traits, body) AS (
  SELECT tableoid, oid, 'SCHEMA', 0::oid, 0::oid, oid, nspname, nspowner, '{}'::text[], NULL
    FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'
  UNION ALL
  SELECT tableoid, oid, 'EXTENSION', 0, 0, extnamespace, extname, 0, '{}', NULL FROM pg_extension
  UNION ALL
  -- The collations that initdb imports differ from host to host.
  SELECT tableoid, oid, 'COLLATION', 0, 0, collnamespace, collname, 0, '{}', NULL
    FROM pg_collation
   WHERE oid >= 16384
      OR oid IN (SELECT refobjid FROM pg_depend WHERE refclassid = 'pg_collation'::regclass AND objid >= 16384)
  UNION ALL
  SELECT t.tableoid, t.oid, CASE WHEN typtype IN ('b', 'p') THEN 'UNSUPPORTED' ELSE 'TYPE' END, 0, 0,
         typnamespace, typname, typowner, '{}', NULL
    FROM pg_type t LEFT JOIN pg_class c ON c.oid = typrelid
   WHERE t.oid >= 16384 AND (typarray <> 0 OR typtype = 'p') AND coalesce(relkind, 'c') = 'c'
  UNION ALL
  SELECT p.tableoid, p.oid, 'ROUTINE', 0, 0, pronamespace, proname, proowner,
         ARRAY[CASE WHEN prosecdef THEN 'RUNS_AS_OWNER' END,
               CASE WHEN prokind <> 'a' AND (NOT lanpltrusted OR proleakproof OR prosupport <> 0)
                    THEN 'NEEDS_SUPERUSER' END],
         CASE WHEN lanname NOT IN ('c', 'internal') THEN concat(prosrc, ' ', array_to_string(proconfig, ' ')) END
    FROM pg_proc p JOIN pg_language l ON l.oid = prolang WHERE p.oid >= 16384
  UNION ALL
  SELECT c.tableoid, c.oid,
         CASE relkind WHEN 'r' THEN 'TABLE' WHEN 'p' THEN 'PARTITIONED_TABLE' WHEN 'v' THEN 'VIEW'
                      WHEN 'm' THEN 'MATERIALIZED_VIEW' WHEN 'S' THEN 'SEQUENCE' ELSE 'UNSUPPORTED' END,
         0, 0, relnamespace, relname, relowner,
         ARRAY[CASE WHEN relpersistence = 'u' THEN 'UNLOGGED' END,
               CASE WHEN relkind IN ('v', 'm') AND NOT EXISTS (
                      SELECT FROM pg_options_to_table(reloptions)
                       WHERE CASE WHEN option_name = 'security_invoker' THEN option_value::boolean END)
                    THEN 'RUNS_AS_OWNER' END],
         NULL
    FROM pg_class c WHERE c.oid >= 16384 AND relkind IN ('r', 'p', 'v', 'm', 'S', 'f')
  UNION ALL
  SELECT c.tableoid, c.oid, 'INDEX', c.tableoid, indrelid, relnamespace, relname, 0,
         ARRAY[CASE WHEN relispartition THEN 'INHERITED' END,
               CASE WHEN relkind = 'i' AND NOT indisvalid THEN 'NOT_VALID' END,
               CASE WHEN indisprimary OR indisreplident THEN 'IDENTIFIES_ROWS' END],
         NULL
    FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE indexrelid >= 16384
  UNION ALL
  SELECT DISTINCT i.tableoid, inhrelid,
         CASE WHEN relkind IN ('i', 'I') THEN 'INDEX_PARTITION' WHEN relispartition THEN 'PARTITION'
              ELSE 'INHERITANCE' END,
         c.tableoid, inhrelid, relnamespace, relname, 0::oid, '{INHERITED}'::text[], NULL
    FROM pg_inherits i JOIN pg_class c ON c.oid = inhrelid
  UNION ALL
  SELECT s.tableoid, seqrelid, 'SEQUENCE_OWNER', refclassid, refobjid, 0, '', 0, '{}', NULL
    FROM pg_sequence s JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = seqrelid
   WHERE refclassid = classid AND deptype = 'a'
  UNION ALL
  SELECT d.tableoid, d.oid, 'DEFAULT', 'pg_class'::regclass, adrelid, 0, '', 0, '{}', NULL
    FROM pg_attrdef d JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum WHERE attgenerated = ''
  UNION ALL
  -- A partition's copy of a foreign key comes with its parent's.
  SELECT tableoid, oid,
         CASE WHEN contypid <> 0 THEN 'DOMAIN_CHECK' WHEN contype IN ('c', 'n') THEN 'CHECK'
              WHEN contype = 'f' THEN 'FOREIGN_KEY' ELSE 'KEY' END,
         CASE WHEN contypid <> 0 THEN 'pg_type'::regclass ELSE 'pg_class'::regclass END, greatest(contypid, conrelid),
         0, conname, 0,
         ARRAY[CASE WHEN coninhcount > 0 THEN 'INHERITED' END, CASE WHEN NOT convalidated THEN 'NOT_VALID' END], NULL
    FROM pg_constraint
   WHERE oid >= 16384 AND contype <> 't' AND NOT (contype = 'n' AND convalidated)
     AND NOT (contype = 'f' AND conparentid <> 0)
  UNION ALL
  SELECT tableoid, oid, 'STATISTICS', 'pg_class'::regclass, stxrelid, stxnamespace, stxname, 0, '{}', NULL
    FROM pg_statistic_ext
  UNION ALL
  -- A partition's copy of a trigger counts only where it is switched differently.
  SELECT t.tableoid, t.oid, 'TRIGGER', 'pg_class'::regclass, t.tgrelid, 0, t.tgname, 0, '{}', NULL
    FROM pg_trigger t LEFT JOIN pg_trigger parent ON parent.oid = t.tgparentid
   WHERE coalesce(t.tgenabled <> parent.tgenabled, NOT t.tgisinternal)
  UNION ALL
  SELECT tableoid, oid, 'RULE', 'pg_class'::regclass, ev_class, 0, rulename, 0, '{}', NULL
    FROM pg_rewrite WHERE oid >= 16384 AND ev_type <> '1'
  UNION ALL
  SELECT tableoid, oid, 'POLICY', 'pg_class'::regclass, polrelid, 0, polname, 0, '{}', NULL FROM pg_policy
  UNION ALL
  SELECT classid, objid, 'UNSUPPORTED', 0, 0, coalesce(to_regnamespace((pg_identify_object(classid, objid, 0)).schema), 0),
         (SELECT coalesce(object_names[cardinality(object_names)], '')
            FROM pg_identify_object_as_address(classid, objid, 0)),
         0, '{}', NULL
    FROM (SELECT DISTINCT classid, objid FROM pg_depend
           WHERE objid >= 16384
             AND classid = ANY ('{pg_operator, pg_opclass, pg_opfamily, pg_cast, pg_conversion, pg_ts_config,
                                  pg_ts_dict, pg_ts_parser, pg_ts_template, pg_am, pg_language, pg_transform,
                                  pg_event_trigger, pg_default_acl}'::regclass[])) other
)
SELECT classid, objid, kind, parent_classid, parent_objid, coalesce(nspname, '') AS schema, o.name,
       CASE WHEN owner <> 0 THEN pg_get_userbyid(owner) ELSE '' END AS owner,
       array_to_string(traits, ' ') AS traits, coalesce(body, '') AS body,
       CASE kind WHEN 'PARTITION' THEN 'attachment of' WHEN 'INDEX_PARTITION' THEN 'attachment of index'
                 WHEN 'INHERITANCE' THEN 'inheritance of' WHEN 'SEQUENCE_OWNER' THEN 'owning column of'
                 ELSE known.type END AS type,
       CASE WHEN kind = 'ROUTINE' THEN objid::regprocedure::text ELSE known.identity END AS identity
  FROM object o
  LEFT JOIN pg_namespace n ON n.oid = namespace,
       pg_identify_object(CASE WHEN classid IN ('pg_inherits'::regclass, 'pg_sequence'::regclass)
                               THEN 'pg_class'::regclass ELSE classid END, objid, 0) known
 WHERE coalesce(nspname, '') !~ '^pg_(toast|temp_)' AND known.identity IS NOT NULL
 ORDER BY objid, classid
