SELECT classid, objid, NULL, NULL,
       format('CREATE %sSEQUENCE %s AS %s %s', CASE WHEN relpersistence = 'u' AND version >= 15 THEN 'UNLOGGED ' END,
              c.oid::regclass, seqtypid::regtype, options),
       NULL, 0
  FROM target, wanted JOIN pg_class c ON (classid, objid) = (c.tableoid, c.oid)
  JOIN pg_sequence ON seqrelid = c.oid JOIN sequence_options ON relid = c.oid
UNION ALL
SELECT w.classid, w.objid, NULL, NULL,
       format('ALTER SEQUENCE %s OWNED BY %s.%I', w.objid::regclass, attrelid::regclass, attname), NULL, 0
  FROM wanted w
  JOIN pg_depend d ON d.classid = 'pg_class'::regclass AND d.objid = w.objid AND refclassid = d.classid AND deptype = 'a'
  JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
 WHERE w.classid = 'pg_sequence'::regclass
