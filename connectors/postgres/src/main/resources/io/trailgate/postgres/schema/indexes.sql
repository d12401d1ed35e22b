-- A key adopts an index built beforehand where it can, since ADD CONSTRAINT would lock out the table's other builds.
WITH wanted_index AS (
  SELECT classid, objid, objid AS relid, NULL::oid AS conid FROM wanted WHERE classid = 'pg_class'::regclass
  UNION ALL
  SELECT classid, objid, conindid, c.oid
    FROM wanted JOIN pg_constraint c ON (classid, objid) = (c.tableoid, c.oid) WHERE contype IN ('p', 'u', 'x'))
SELECT classid, objid, step.*, pg_relation_size(indrelid)
  FROM wanted_index JOIN pg_index ON indexrelid = relid JOIN pg_class i ON i.oid = relid
  LEFT JOIN pg_constraint c ON c.oid = conid,
  LATERAL (SELECT relkind = 'i' AND NOT indisexclusion AS built_alone,
                  format('ALTER TABLE ONLY %s ', indrelid::regclass) AS alter_table) facts,
  LATERAL (VALUES
    (NULL, 'INDEXES', CASE WHEN built_alone THEN pg_get_indexdef(relid) END,
     CASE WHEN reltablespace <> 0 THEN 'Tablespaces (the default one is used)' END),
    (NULL, NULL,
     CASE WHEN conid IS NOT NULL THEN format('%sADD CONSTRAINT %I %s', alter_table, conname,
            CASE WHEN built_alone
                 THEN concat(CASE contype WHEN 'p' THEN 'PRIMARY KEY' ELSE 'UNIQUE' END,
                             ' USING INDEX ', quote_ident(relname), CASE WHEN condeferrable THEN ' DEFERRABLE' END,
                             CASE WHEN condeferred THEN ' INITIALLY DEFERRED' END)
                 ELSE pg_get_constraintdef(conid) END)
          WHEN NOT built_alone THEN pg_get_indexdef(relid) END,
     NULL),
    ('replica identity', NULL,
     CASE WHEN indisreplident THEN format('%sREPLICA IDENTITY USING INDEX %I', alter_table, relname) END, NULL),
    ('clustering', NULL, CASE WHEN indisclustered THEN format('%sCLUSTER ON %I', alter_table, relname) END, NULL),
    ('column settings', NULL,
     (SELECT string_agg(format('ALTER INDEX %s ALTER %s SET STATISTICS %s', relid::regclass, attnum, attstattarget), '; ')
        FROM pg_attribute WHERE attrelid = relid AND attstattarget >= 0),
     NULL)) step (detail, phase, sql, note)
