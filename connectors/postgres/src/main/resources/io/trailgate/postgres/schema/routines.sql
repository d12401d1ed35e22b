-- The server has no pg_get_*def for aggregates.
SELECT classid, objid, NULL, NULL,
       CASE WHEN prokind <> 'a' THEN pg_get_functiondef(p.oid) ELSE
         format('CREATE AGGREGATE %s.%I(%s) (%s)', pronamespace::regnamespace, proname,
                coalesce(nullif(pg_get_function_arguments(p.oid), ''), '*'), concat_ws(', ',
           'sfunc = ' || aggtransfn,
           'stype = ' || aggtranstype::regtype,
           'sspace = ' || nullif(aggtransspace, 0),
           'initcond = ' || quote_literal(agginitval),
           'finalfunc = ' || nullif(aggfinalfn::oid, 0)::regproc,
           CASE WHEN aggfinalextra THEN 'finalfunc_extra' END,
           'finalfunc_modify = ' || (modes ->> aggfinalmodify::text),
           'combinefunc = ' || nullif(aggcombinefn::oid, 0)::regproc,
           'serialfunc = ' || nullif(aggserialfn::oid, 0)::regproc,
           'deserialfunc = ' || nullif(aggdeserialfn::oid, 0)::regproc,
           'msfunc = ' || nullif(aggmtransfn::oid, 0)::regproc,
           'minvfunc = ' || nullif(aggminvtransfn::oid, 0)::regproc,
           'mstype = ' || nullif(aggmtranstype, 0)::regtype,
           'msspace = ' || nullif(aggmtransspace, 0),
           'minitcond = ' || quote_literal(aggminitval),
           'mfinalfunc = ' || nullif(aggmfinalfn::oid, 0)::regproc,
           CASE WHEN aggmfinalextra THEN 'mfinalfunc_extra' END,
           'mfinalfunc_modify = ' || (modes ->> aggmfinalmodify::text),
           (SELECT format('sortop = OPERATOR(%s.%s)', oprnamespace::regnamespace, oprname)
              FROM pg_operator WHERE oid = aggsortop),
           CASE WHEN aggkind = 'h' THEN 'hypothetical' END,
           'parallel = ' || CASE proparallel WHEN 's' THEN 'safe' WHEN 'r' THEN 'restricted' ELSE 'unsafe' END))
       END,
       NULL, 0
  FROM wanted JOIN pg_proc p ON (classid, objid) = (p.tableoid, p.oid)
  LEFT JOIN pg_aggregate ON aggfnoid = p.oid,
       jsonb_build_object('r', 'read_only', 's', 'shareable', 'w', 'read_write') modes
