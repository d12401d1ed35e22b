-- The locale's column is colliculocale in 15 and 16, colllocale from 17, and collcollate in 14.
SELECT classid, objid, NULL, NULL,
       format('CREATE COLLATION %s.%I (provider = %s, deterministic = %s, %s%s)', collnamespace::regnamespace, collname,
              CASE collprovider WHEN 'i' THEN 'icu' WHEN 'b' THEN 'builtin' ELSE 'libc' END, collisdeterministic::text,
              CASE WHEN collprovider = 'c' THEN format('lc_collate = %L, lc_ctype = %L', collcollate, collctype)
                   ELSE format('locale = %L', coalesce(j ->> 'colllocale', j ->> 'colliculocale', collcollate)) END,
              ', rules = ' || quote_literal(j ->> 'collicurules')),
       NULL, 0
  FROM wanted JOIN pg_collation c ON (classid, objid) = (c.tableoid, c.oid), to_jsonb(c) j
UNION ALL
SELECT classid, objid, NULL, NULL,
       CASE typtype
         WHEN 'e' THEN format('CREATE TYPE %s AS ENUM (%s)', t.oid::regtype,
           (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
         WHEN 'c' THEN format('CREATE TYPE %s AS (%s)', t.oid::regtype,
           (SELECT string_agg(declaration, ', ' ORDER BY attnum) FROM attribute WHERE attrelid = t.typrelid))
         WHEN 'd' THEN concat('CREATE DOMAIN ', t.oid::regtype, ' AS ', format_type(typbasetype, typtypmod),
           ' COLLATE ' || nullif(typcollation, (SELECT typcollation FROM pg_type WHERE oid = t.typbasetype))::regcollation,
           ' DEFAULT (' || pg_get_expr(typdefaultbin, 0) || ')',
           (SELECT ' CONSTRAINT ' || quote_ident(conname) FROM pg_constraint WHERE contypid = t.oid AND contype = 'n'),
           CASE WHEN typnotnull THEN ' NOT NULL' END)
         WHEN 'r' THEN (
           SELECT format('CREATE TYPE %s AS RANGE (%s)', t.oid::regtype, concat_ws(', ',
                    'subtype = ' || format_type(rngsubtype, NULL),
                    'multirange_type_name = ' || rngmultitypid::regtype,
                    CASE WHEN NOT opcdefault THEN format('subtype_opclass = %s.%I', opcnamespace::regnamespace, opcname) END,
                    'collation = ' || nullif(rngcollation, 0)::regcollation,
                    'subtype_diff = ' || nullif(rngsubdiff::oid, 0)::regproc))
             FROM pg_range JOIN pg_opclass o ON o.oid = rngsubopc WHERE rngtypid = t.oid)
       END,
       NULL, 0
  FROM wanted JOIN pg_type t ON (classid, objid) = (t.tableoid, t.oid)
UNION ALL
SELECT classid, objid, NULL, NULL,
       format('ALTER DOMAIN %s ADD CONSTRAINT %I %s', contypid::regtype, conname, pg_get_constraintdef(c.oid)), NULL, 0
  FROM wanted JOIN pg_constraint c ON (classid, objid) = (c.tableoid, c.oid) WHERE contypid <> 0
