-- What needs what. A part, such as a table's row type or an extension's function, comes into being with its whole.
SELECT classid, objid, refclassid, refobjid, deptype IN ('i', 'e') AS part
  FROM pg_depend
 WHERE objid >= 16384 AND (classid, objid) <> (refclassid, refobjid)
   AND (deptype NOT IN ('P', 'S') OR classid = 'pg_trigger'::regclass)
   -- Tables and sequences are created on their own, and joined to their parents and columns afterwards.
   AND NOT (classid = 'pg_class'::regclass AND refclassid = classid AND deptype IN ('a', 'n')
            AND objid IN (SELECT inhrelid FROM pg_inherits UNION ALL SELECT seqrelid FROM pg_sequence))
UNION ALL
SELECT tableoid, inhrelid, 'pg_class'::regclass, inhparent, false FROM pg_inherits
UNION ALL
SELECT tableoid, seqrelid, 'pg_class'::regclass, seqrelid, false FROM pg_sequence
UNION ALL
SELECT tableoid, oid, CASE WHEN contypid <> 0 THEN 'pg_type'::regclass ELSE 'pg_class'::regclass END,
       greatest(contypid, conrelid), true
  FROM pg_constraint WHERE oid >= 16384 AND contype = 'n' AND convalidated
UNION ALL
-- Without a table's restrictive policies, its permissive ones would show too much.
SELECT p.tableoid, p.oid, r.tableoid, r.oid, false
  FROM pg_policy p JOIN pg_policy r USING (polrelid) WHERE p.polpermissive AND NOT r.polpermissive
