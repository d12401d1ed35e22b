SELECT name, v.superuser AND NOT v.trusted AS needs_superuser, v.schema
  FROM pg_available_extensions e JOIN pg_available_extension_versions v USING (name)
 WHERE v.version = e.default_version
