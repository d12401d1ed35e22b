-- What a trigger or rule did on the source is in the stream already, so none may fire for replicated rows.
SELECT classid, objid, NULL, NULL,
       concat_ws(E';\n', rtrim(definition, ';'),
         CASE WHEN enabled IN ('D', 'R') THEN format('ALTER TABLE %s DISABLE %s %I', relid::regclass, type, name)
              WHEN definition IS NULL THEN format('ALTER TABLE %s ENABLE %s %I', relid::regclass, type, name) END),
       CASE enabled WHEN 'A' THEN 'ENABLE ALWAYS, which would fire for replicated rows (created plainly enabled)'
                    WHEN 'R' THEN 'ENABLE REPLICA, which would fire for replicated rows (created disabled)' END,
       0
  FROM (SELECT classid, objid, 'TRIGGER', tgrelid, tgname, tgenabled,
               CASE WHEN tgparentid = 0 THEN pg_get_triggerdef(t.oid) END
          FROM wanted JOIN pg_trigger t ON (classid, objid) = (t.tableoid, t.oid)
        UNION ALL
        SELECT classid, objid, 'RULE', ev_class, rulename, ev_enabled, pg_get_ruledef(r.oid)
          FROM wanted JOIN pg_rewrite r ON (classid, objid) = (r.tableoid, r.oid)
       ) hook (classid, objid, type, relid, name, enabled, definition)
UNION ALL
SELECT classid, objid, NULL, NULL,
       CASE WHEN grantees IS NOT NULL THEN
         format('CREATE POLICY %I ON %s AS %s FOR %s TO %s%s%s', polname, polrelid::regclass,
                CASE WHEN polpermissive THEN 'PERMISSIVE' ELSE 'RESTRICTIVE' END,
                CASE polcmd WHEN 'r' THEN 'SELECT' WHEN 'a' THEN 'INSERT' WHEN 'w' THEN 'UPDATE' WHEN 'd' THEN 'DELETE'
                            ELSE 'ALL' END,
                grantees, ' USING (' || pg_get_expr(polqual, polrelid) || ')',
                ' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')') END,
       'Policies for roles that the target lacks (' || absent || ')', 0
  FROM target, wanted JOIN pg_policy p ON (classid, objid) = (p.tableoid, p.oid),
  LATERAL (SELECT string_agg(CASE WHEN id = 0 THEN 'PUBLIC' ELSE quote_ident(name) END, ', ') FILTER (WHERE known),
                  string_agg(name, ', ') FILTER (WHERE NOT known)
             FROM unnest(polroles) id, pg_get_userbyid(id) name, LATERAL (SELECT id = 0 OR name = ANY (roles)) k (known)
          ) audience (grantees, absent)
