-- What the connecting user may do on the target.
SELECT current_setting('server_version_num')::int / 10000 AS version, current_database() AS database, rolname AS user,
       rolsuper AS superuser, rolsuper OR rolbypassrls AS bypasses_row_security,
       has_database_privilege(current_database(), 'CREATE') AS creates_schemas,
       -- Managed services let these roles install extensions that otherwise take a superuser.
       rolsuper OR EXISTS (
         SELECT FROM pg_roles
          WHERE rolname IN ('rds_superuser', 'cloudsqlsuperuser', 'alloydbsuperuser', 'azure_pg_admin', 'neon_superuser')
            AND pg_has_role(oid, 'MEMBER')) AS administrator,
       ARRAY(SELECT nspname::text FROM pg_namespace
              WHERE has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')) AS writable_schemas,
       ARRAY(SELECT rolname::text FROM pg_roles) AS roles,
       ARRAY(SELECT rolname::text FROM pg_roles WHERE pg_has_role(oid, 'USAGE')) AS inherited_roles,
       ARRAY(SELECT rolname::text FROM pg_roles
              WHERE pg_has_role(oid, CASE WHEN current_setting('server_version_num')::int >= 160000
                                          THEN 'SET' ELSE 'MEMBER' END)) AS assumable_roles,
       ARRAY(SELECT pg_get_userbyid(grantee)::text FROM pg_default_acl, aclexplode(defaclacl)
              WHERE defaclrole = me.oid AND grantee NOT IN (0, me.oid)) AS default_grantees,
       ARRAY(SELECT collname::text FROM pg_collation WHERE collnamespace = 'pg_catalog'::regnamespace) AS collations
  FROM pg_roles me WHERE rolname = current_user
