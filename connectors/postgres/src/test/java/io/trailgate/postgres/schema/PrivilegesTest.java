package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PrivilegesTest {
    @Test
    void handsOverOrClosesWhatRunsWithItsOwnersRights() throws SQLException {
        Pair pair = new Pair("""
                        CREATE SCHEMA app;
                        CREATE TABLE app.t (a int);
                        CREATE FUNCTION app.given() RETURNS int LANGUAGE sql SECURITY DEFINER RETURN 1;
                        CREATE FUNCTION app.closed() RETURNS int LANGUAGE sql SECURITY DEFINER RETURN 1;
                        CREATE MATERIALIZED VIEW app.given AS TABLE app.t;
                        CREATE VIEW app.closed AS TABLE app.t;
                        GRANT SELECT ON app.given, app.closed TO reader;
                        ALTER TABLE app.t OWNER TO author;
                        ALTER FUNCTION app.given OWNER TO author;
                        ALTER TABLE app.given OWNER TO author;
                        ALTER FUNCTION app.closed OWNER TO stranger;
                        ALTER TABLE app.closed OWNER TO stranger""").asOrdinaryUser(true);
        pair.target.execute("ALTER DEFAULT PRIVILEGES FOR ROLE loader GRANT ALL ON FUNCTIONS TO reader");
        pair.build("INSERT INTO app.t VALUES (5)");
        assertThat(pair.target.rows("""
                        SELECT proname, proowner::regrole, has_function_privilege('reader', p.oid, 'EXECUTE'),
                               relowner::regrole, has_table_privilege('reader', c.oid, 'SELECT')
                          FROM pg_proc p JOIN pg_class c ON relname = proname WHERE p.oid >= 16384"""))
                .containsExactlyInAnyOrder("given|author|t|author|t", "closed|loader|f|loader|f");
        assertThat(pair.target.value("SELECT a, has_schema_privilege('author', 'app', 'CREATE') FROM app.given"))
                .isEqualTo("5|f");
        assertThat(pair.notCarried()).contains("rights of stranger", "function app.closed(), view app.closed");
    }

    @Test
    void namesRolesThatTheTargetLacks() throws SQLException {
        Pair pair = new Pair("""
                CREATE ROLE only_on_source;
                CREATE TABLE t (a int);
                GRANT SELECT ON t TO only_on_source, reader;
                CREATE POLICY shared ON t TO only_on_source, reader USING (true);
                CREATE POLICY private ON t TO only_on_source USING (true)""");
        pair.build();
        assertThat(pair.target.value(
                        "SELECT policyname, roles, has_table_privilege('reader', 't', 'SELECT') FROM pg_policies"))
                .isEqualTo("shared|{reader}|t");
        assertThat(pair.notCarried())
                .contains("Grants to roles that the target lacks: only_on_source", "policy private on public.t");
    }

    @Test
    void forcesRowSecurityOnlyForAUserThatBypassesIt() throws SQLException {
        String table = "CREATE SCHEMA app; CREATE TABLE app.t ();"
                + " ALTER TABLE app.t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY";
        String state = "SELECT relrowsecurity, relforcerowsecurity FROM pg_class WHERE relname = 't'";
        Pair superuser = new Pair(table);
        superuser.build();
        assertThat(superuser.target.value(state)).isEqualTo("t|t");
        Pair ordinary = new Pair(table).asOrdinaryUser(true);
        ordinary.build();
        assertThat(ordinary.target.value(state)).isEqualTo("t|f");
        assertThat(ordinary.notCarried()).contains("FORCE ROW LEVEL SECURITY");
    }
}
