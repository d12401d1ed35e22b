-- Comments, and security labels (which have no text here), with their objects as COMMENT ON spells them.
SELECT classoid AS classid, objoid AS objid, comment,
       CASE WHEN objsubid <> 0 THEN 'COLUMN ' || identity
            WHEN classoid = 'pg_proc'::regclass THEN 'ROUTINE ' || identity
            WHEN type = 'statistics object' THEN 'STATISTICS ' || identity
            WHEN type = 'table constraint' THEN 'CONSTRAINT ' || identity
            WHEN type = 'domain constraint' THEN (
              SELECT format('CONSTRAINT %I ON DOMAIN %s', conname, contypid::regtype) FROM pg_constraint WHERE oid = objoid)
            ELSE upper(type) || ' ' || identity END AS reference
  FROM (SELECT classoid, objoid, objsubid, quote_literal(description) FROM pg_description
        UNION ALL SELECT classoid, objoid, objsubid, NULL FROM pg_seclabel) d (classoid, objoid, objsubid, comment)
  JOIN wanted ON (classid, objid) = (classoid, objoid),
  pg_identify_object(classoid, objoid, objsubid)
 ORDER BY objoid, objsubid
