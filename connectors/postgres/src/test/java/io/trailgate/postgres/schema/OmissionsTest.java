package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Whatever is not created is named, and stops the set-up if a table cannot do without it. */
class OmissionsTest {
    @Test
    void namesWhatItDoesNotCreate() throws SQLException {
        Pair pair = new Pair("""
                        CREATE SCHEMA app;
                        CREATE TABLE app.other (id int PRIMARY KEY);
                        CREATE UNLOGGED TABLE app.scratch ();
                        CREATE TABLE app.t (id int CONSTRAINT link REFERENCES app.other, body text) INHERITS (app.other);
                        CREATE VIEW app.v AS TABLE app.other;
                        CREATE VIEW app.over_v AS TABLE app.v;
                        CREATE OPERATOR app.=== (function = int4eq, leftarg = int, rightarg = int);
                        CREATE TYPE app.size AS ENUM ();
                        CREATE CAST (app.size AS int) WITH INOUT;
                        CREATE TEXT SEARCH CONFIGURATION app.words (COPY = simple);
                        CREATE INDEX search ON app.t USING gin (to_tsvector('app.words', body));
                        CREATE FUNCTION app.raw(int) RETURNS int LANGUAGE internal AS 'int4abs';
                        CREATE POLICY wide ON app.t USING (true);
                        CREATE POLICY narrow ON app.t AS RESTRICTIVE USING (app.raw(id) > 0);
                        ALTER DEFAULT PRIVILEGES IN SCHEMA app GRANT SELECT ON TABLES TO reader""").selecting("relname = 't'").asOrdinaryUser(true);
        pair.build();
        assertThat(pair.target.rows("SELECT relname FROM pg_class WHERE relnamespace = 'app'::regnamespace"))
                .containsExactly("t");
        assertThat(pair.notCarried())
                .contains("as it is not replicated: table app.other", "its rows cannot be read: table app.scratch")
                .contains("link on app.t", "inheritance of app.t", "view app.v", "view app.over_v", "index app.search")
                .contains("operator app.===", "cast (app.size AS integer)", "text search configuration app.words")
                .contains("function app.raw(integer)", "policy wide", "policy narrow", "default acl");
    }

    @Test
    void reportsEveryProblemAtOnceWithItsRemedy() throws SQLException {
        Pair pair = new Pair("""
                        CREATE SCHEMA app; CREATE SCHEMA closed; CREATE SCHEMA open;
                        CREATE EXTENSION pg_buffercache SCHEMA open;
                        CREATE TABLE app.a ();
                        CREATE TABLE closed.b ();
                        CREATE TABLE open.other ();
                        CREATE TABLE open.c (x open.other, y open.pg_buffercache);
                        CREATE TABLE open.d (id int PRIMARY KEY)""").selecting("relname <> 'other'").asOrdinaryUser(false);
        pair.target.execute(
                "CREATE SCHEMA closed; CREATE SCHEMA open AUTHORIZATION loader",
                "CREATE TABLE open.d_old (id int CONSTRAINT d_pkey PRIMARY KEY)");
        pair.plan();
        assertThat(pair.findings.problems()).hasSize(5);
        assertThat(pair.findings.problems().toString())
                .contains("GRANT CREATE ON DATABASE \"" + pair.target.name() + "\" TO \"loader\"")
                .contains("GRANT USAGE, CREATE ON SCHEMA \"closed\" TO \"loader\"")
                .contains("CREATE EXTENSION \"pg_buffercache\"")
                .contains("table open.other on the target: it is not replicated. Needed by table open.c")
                .contains("the target's index open.d_pkey is in the way");
    }

    @Test
    void stopsForAnExtensionThatTheTargetDoesNotOffer() throws SQLException {
        Pair pair = new Pair("""
                CREATE EXTENSION pg_trgm;
                CREATE TABLE t (body text);
                CREATE INDEX search ON t USING gin (body gin_trgm_ops);
                UPDATE pg_extension SET extname = 'exotic' WHERE extname = 'pg_trgm'""");
        pair.plan();
        assertThat(pair.findings.problems())
                .singleElement()
                .asString()
                .contains("EXTENSION_UNAVAILABLE", "extension exotic", "Needed by index public.search");
    }

    @Test
    void usesAnUnsupportedObjectOnceTheTargetHasIt() throws SQLException {
        String words = "CREATE SCHEMA app; CREATE TEXT SEARCH CONFIGURATION app.words (COPY = simple)";
        Pair pair = new Pair(
                words, "CREATE TABLE app.t (v tsvector GENERATED ALWAYS AS (to_tsvector('app.words', '')) STORED)");
        pair.target.execute(words);
        pair.build();
        pair.assertSameShape();
    }

    @Test
    void reportsATableThatDependsOnItself() throws SQLException {
        Pair pair = new Pair("""
                CREATE TABLE t (a int);
                CREATE FUNCTION f() RETURNS int LANGUAGE sql IMMUTABLE RETURN (SELECT max(a) FROM t);
                ALTER TABLE t ADD b int GENERATED ALWAYS AS (f()) STORED""");
        pair.plan();
        assertThat(pair.findings.problems()).singleElement().asString().contains("depends on itself");
    }

    @Test
    void keepsTriggersAndRulesFromFiringForReplicatedRows() throws SQLException {
        Pair pair = new Pair("""
                CREATE TABLE t (a int);
                CREATE TRIGGER always BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
                CREATE RULE replica AS ON DELETE TO t DO INSTEAD NOTHING;
                ALTER TABLE t ENABLE ALWAYS TRIGGER always, ENABLE REPLICA RULE replica""");
        pair.build();
        assertThat(pair.target.value(
                        "SELECT tgenabled, ev_enabled FROM pg_trigger, pg_rewrite WHERE rulename = 'replica'"))
                .isEqualTo("O|D");
        assertThat(pair.notCarried())
                .contains("plainly enabled): trigger always on public.t", "disabled): rule replica on public.t");
    }
}
