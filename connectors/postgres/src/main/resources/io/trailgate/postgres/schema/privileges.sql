-- Who holds what, the owner included. PUBLIC is the empty name, and an object closed to all has one row of nulls.
SELECT classid, objid, reference, grantee, is_grantable, privileges
  FROM (SELECT classid, objid, 'SCHEMA', coalesce(nspacl, acldefault('n', nspowner))
          FROM wanted JOIN pg_namespace n ON (classid, objid) = (n.tableoid, n.oid)
        UNION ALL
        SELECT classid, objid, 'TYPE ' || t.oid::regtype, coalesce(typacl, acldefault('T', typowner))
          FROM wanted JOIN pg_type t ON (classid, objid) = (t.tableoid, t.oid)
        UNION ALL
        SELECT classid, objid, 'ROUTINE ' || p.oid::regprocedure, coalesce(proacl, acldefault('f', proowner))
          FROM wanted JOIN pg_proc p ON (classid, objid) = (p.tableoid, p.oid)
        UNION ALL
        SELECT classid, objid, CASE relkind WHEN 'S' THEN 'SEQUENCE ' ELSE 'TABLE ' END || c.oid::regclass,
               coalesce(relacl, acldefault(CASE relkind WHEN 'S' THEN 's' ELSE 'r' END::"char", relowner))
          FROM wanted JOIN pg_class c ON (classid, objid) = (c.tableoid, c.oid) WHERE relkind NOT IN ('i', 'I')
       ) object (classid, objid, reference, acl)
  LEFT JOIN LATERAL (
    SELECT CASE WHEN grantee = 0 THEN '' ELSE pg_get_userbyid(grantee) END AS grantee, is_grantable,
           string_agg(DISTINCT privilege_type || columns, ', ') AS privileges
      FROM (SELECT *, '' AS columns FROM aclexplode(nullif(acl, '{}'))
            UNION ALL
            SELECT item.*, format(' (%I)', attname) FROM pg_attribute, aclexplode(attacl) item
             WHERE classid = 'pg_class'::regclass AND attrelid = objid AND attacl IS NOT NULL AND NOT attisdropped) held
     WHERE privilege_type <> 'MAINTAIN' OR (SELECT version FROM target) >= 17
     GROUP BY held.grantee, is_grantable) grants ON true
