CREATE SCHEMA :"capture";

-- It runs within the application's DDL, so whatever goes wrong in it is only a warning.
CREATE FUNCTION :"capture".guard() RETURNS event_trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET lock_timeout = 0 SET jit = off AS $guard$
DECLARE
  exposed record;
  holder record;
BEGIN
  -- Its own ALTER TABLE fires it again, which would nest once for each partition.
  IF current_setting('trailgate.guarding', true) = 'on' THEN
    RETURN;
  END IF;
  PERFORM set_config('trailgate.guarding', 'on', true);
  FOR exposed IN
    SELECT c.oid, c.oid::regclass::text AS name, v.virtual,
           CASE c.relreplident WHEN 'd' THEN 'd' ELSE 'n' END AS identity
      FROM pg_publication p
      JOIN pg_publication_rel r ON r.prpubid = p.oid
      JOIN pg_class c ON c.oid = r.prrelid,
           LATERAL (SELECT EXISTS (SELECT FROM pg_attribute
                                    WHERE attrelid = c.oid AND attgenerated = 'v' AND NOT attisdropped) AS virtual) v
     WHERE p.pubname = :'capture' AND p.pubupdate
       AND CASE c.relreplident WHEN 'f' THEN v.virtual ELSE NOT EXISTS (
             SELECT FROM pg_index
              WHERE indrelid = c.oid AND indisvalid AND indimmediate
                AND CASE c.relreplident WHEN 'd' THEN indisprimary WHEN 'i' THEN indisreplident END) END
  LOOP
    BEGIN
      IF exposed.virtual THEN
        -- No identity suits such a table. The capture notices that it has left, and stops.
        EXECUTE format('ALTER PUBLICATION %I DROP TABLE ONLY %s', :'capture', exposed.name);
        RAISE NOTICE 'Trailgate stopped publishing %, so that its updates and deletes keep working', exposed.name;
        CONTINUE;
      END IF;
      EXECUTE format('ALTER TABLE ONLY %s REPLICA IDENTITY FULL', exposed.name);
      RAISE NOTICE 'Trailgate set REPLICA IDENTITY FULL on %, so that its updates and deletes keep working', exposed.name;
      BEGIN
        -- Shorter than the usual deadlock_timeout: the record is not worth the failure of another transaction.
        PERFORM set_config('lock_timeout', '500ms', true);
        PERFORM pg_advisory_xact_lock(hashtext('trailgate set-up'));
        -- Every capture of the table gets the record, as the last one to go restores it.
        FOR holder IN
          SELECT pubname, obj_description(p.oid, 'pg_publication') AS comment
            FROM pg_publication p JOIN pg_publication_rel r ON r.prpubid = p.oid
           WHERE r.prrelid = exposed.oid AND starts_with(pubname, 'trailgate_')
        LOOP
          EXECUTE format('COMMENT ON PUBLICATION %I IS %L', holder.pubname,
                         concat(regexp_replace(holder.comment, format(' %s=[dni]:\d+', exposed.oid), ''),
                                format(' %s=%s:0', exposed.oid, exposed.identity)));
        END LOOP;
        PERFORM set_config('lock_timeout', '0', true);
      EXCEPTION WHEN OTHERS THEN
        RAISE WARNING 'Trailgate will not restore the replica identity of %: %', exposed.name, SQLERRM;
      END;
    EXCEPTION WHEN OTHERS THEN
      RAISE WARNING 'Trailgate could not keep % writable: %', exposed.name, SQLERRM;
    END;
  END LOOP;
  PERFORM set_config('trailgate.guarding', 'off', true);
END
$guard$;

REVOKE ALL ON FUNCTION :"capture".guard() FROM PUBLIC;

-- With CASCADE, the later ones can take a key's column or index along.
CREATE EVENT TRIGGER :"capture" ON ddl_command_end
  WHEN TAG IN ('ALTER TABLE', 'DROP INDEX', 'ALTER TYPE', 'DROP TYPE', 'DROP DOMAIN', 'DROP COLLATION',
               'DROP EXTENSION', 'DROP SCHEMA', 'DROP OWNED')
  EXECUTE FUNCTION :"capture".guard();

-- Migration tools often run as replicas, to turn triggers off.
ALTER EVENT TRIGGER :"capture" ENABLE ALWAYS
