SELECT classid, objid, NULL, NULL,
       format('ALTER TABLE ONLY %s ALTER %I SET DEFAULT %s', adrelid::regclass, attname, pg_get_expr(adbin, adrelid)),
       NULL, 0
  FROM wanted JOIN pg_attrdef d ON (classid, objid) = (d.tableoid, d.oid)
  JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
UNION ALL
-- A new parent hands its checks down, so a child needs its own statement only to be ahead in validation.
SELECT classid, objid, NULL, NULL,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(c.oid)), NULL, 0
  FROM wanted JOIN pg_constraint c ON (classid, objid) = (c.tableoid, c.oid)
 WHERE conrelid <> 0 AND contype IN ('c', 'n', 'f')
   AND (conislocal OR (
     SELECT bool_or(parent.oid IN (SELECT objid FROM wanted WHERE classid = 'pg_constraint'::regclass)
                    AND parent.convalidated >= c.convalidated
                    AND inhrelid IN (SELECT objid FROM wanted WHERE classid = 'pg_inherits'::regclass))
       FROM pg_inherits,
            -- OFFSET keeps the server from looking up by the name, which all partitions share.
            LATERAL (SELECT oid, conname, convalidated FROM pg_constraint WHERE conrelid = inhparent OFFSET 0) parent
      WHERE inhrelid = c.conrelid AND parent.conname = c.conname) IS NOT TRUE)
UNION ALL
SELECT classid, objid, NULL, NULL,
       concat(pg_get_statisticsobjdef(s.oid), format('; ALTER STATISTICS %s.%I SET STATISTICS ',
              stxnamespace::regnamespace, stxname) || nullif(stxstattarget, -1)),
       NULL, 0
  FROM wanted JOIN pg_statistic_ext s ON (classid, objid) = (s.tableoid, s.oid)
