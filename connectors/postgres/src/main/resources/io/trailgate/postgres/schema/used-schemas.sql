-- The schemas that hold a relation other than an extension's.
SELECT nspname FROM pg_namespace n
 WHERE EXISTS (
   SELECT FROM pg_class c
    WHERE relnamespace = n.oid AND c.oid >= 16384 AND relkind IN ('r', 'p', 'v', 'm', 'f')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = c.tableoid AND objid = c.oid AND deptype = 'e'))
