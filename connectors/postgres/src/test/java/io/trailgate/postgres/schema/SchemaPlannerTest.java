package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trailgate.core.SchemaStep;
import io.trailgate.core.SchemaStep.Phase;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaPlannerTest {
    /** The driver stops splitting statements at the first BEGIN ATOMIC, so each must end its text. */
    private static final String[] EVERYTHING = Queries.load("everything").split("(?<=END;)\n");

    private static final String SALE = """
            CREATE SCHEMA app;
            CREATE TABLE app.sale (id int PRIMARY KEY, qty int CHECK (qty > 0)) PARTITION BY RANGE (id);
            CREATE INDEX ON app.sale (qty);
            CREATE TABLE app.sale_1 PARTITION OF app.sale FOR VALUES FROM (0) TO (10)""";

    @Test
    void createsEverythingAsOnTheSource() throws SQLException {
        Pair pair = new Pair(EVERYTHING);
        pair.build();
        pair.assertSameShape();
        assertThat(pair.findings.notCarried()).isEmpty();
        assertThat(pair.findings.targetChanges()).singleElement().asString().contains("2 schemas", "10 tables");
        assertThat(pair.plan()).isEmpty();
    }

    @Test
    void renamesSchemasAsTheServerWould() throws SQLException {
        Pair pair = new Pair(EVERYTHING);
        pair.renames.putAll(Map.of("app", "it's \"New\"", "util", "app"));
        pair.build();
        pair.source.execute("ALTER SCHEMA app RENAME TO \"it's \"\"New\"\"\"; ALTER SCHEMA util RENAME TO app");
        pair.assertSameShape();
    }

    @Test
    void needsNoSuperuser() throws SQLException {
        Pair pair = new Pair(EVERYTHING).asOrdinaryUser(true);
        pair.build();
        String relations = "SELECT relname FROM pg_class WHERE relnamespace = 'app'::regnamespace ORDER BY 1";
        assertThat(pair.target.rows(relations)).isEqualTo(pair.source.rows(relations));
        assertThat(pair.notCarried()).contains("new objects belong to loader, not to postgres");
    }

    @Test
    void keepsWhatNewerServersAdded() throws SQLException {
        Pair pair = new Pair("CREATE SCHEMA app");
        assumeTrue(pair.source.majorVersion() >= 18);
        pair.source.execute("""
                CREATE COLLATION app.unicode (provider = builtin, locale = 'C.UTF-8');
                CREATE COLLATION app.odd (provider = icu, locale = 'und', rules = '&b < a');
                CREATE TABLE app.t (a int CONSTRAINT present NOT NULL NO INHERIT, b int, c int GENERATED ALWAYS AS (a + 1),
                  room int4range, stay daterange, UNIQUE NULLS NOT DISTINCT (b), PRIMARY KEY (room, stay WITHOUT OVERLAPS),
                  CHECK (a > 5) NOT ENFORCED);
                ALTER TABLE app.t ADD CONSTRAINT soon NOT NULL b NOT VALID;
                COMMENT ON CONSTRAINT present ON app.t IS 'named'""");
        pair.build("INSERT INTO app.t VALUES (1, NULL, DEFAULT, '[1,2)', '[2020-01-01,)')");
        pair.assertSameShape();
    }

    @Test
    void buildsIndexesAloneAndLargestFirstAndLoadsRowsThatBreakUnvalidatedChecks() throws SQLException {
        Pair pair = new Pair("""
                CREATE SCHEMA app;
                CREATE DOMAIN app.amount AS int;
                CREATE TABLE app.small (id app.amount PRIMARY KEY);
                CREATE TABLE app.large (id int UNIQUE);
                INSERT INTO app.large SELECT generate_series(1, 1000);
                ALTER TABLE app.small ADD CHECK (id > 0) NOT VALID;
                ALTER DOMAIN app.amount ADD CHECK (VALUE > 0) NOT VALID""");
        List<SchemaStep> steps = pair.build("INSERT INTO app.small VALUES (-1)");
        pair.assertSameShape();
        assertThat(steps).isSortedAccordingTo(Comparator.comparing(SchemaStep::phase));
        assertThat(steps)
                .filteredOn(step -> step.phase() == Phase.INDEXES)
                .allMatch(step -> step.sql().matches("CREATE UNIQUE INDEX [^;]*"))
                .map(step -> step.object() + " " + step.required())
                .containsExactly("index app.large_id_key false", "index app.small_pkey true");
        assertThat(pair.target.value("SELECT count(*) FROM pg_stats WHERE tablename = 'small'"))
                .isEqualTo("1");
    }

    @Test
    void addsPartitionsUnderAnExistingParent() throws SQLException {
        Pair pair = new Pair(SALE, """
                CREATE TABLE app.sale_2 PARTITION OF app.sale FOR VALUES FROM (10) TO (20) PARTITION BY HASH (id);
                CREATE TABLE app.sale_2a PARTITION OF app.sale_2 FOR VALUES WITH (MODULUS 1, REMAINDER 0);
                CREATE INDEX own ON app.sale_2a (qty, id)""");
        pair.target.execute(SALE);
        pair.build("INSERT INTO app.sale VALUES (15, 1)");
        pair.assertSameShape();
        assertThat(pair.findings.notCarried()).isEmpty();
    }

    @Test
    void attachesAfterTheLoadWhereTheExistingParentHasAnUnvalidatedCheck() throws SQLException {
        String check = "ALTER TABLE app.sale ADD CONSTRAINT few CHECK (qty < 5) NOT VALID";
        Pair pair = new Pair(SALE, "CREATE TABLE app.sale_2 PARTITION OF app.sale DEFAULT", check);
        pair.target.execute(SALE, check);
        pair.build("INSERT INTO app.sale_2 VALUES (15, 9)");
        pair.assertSameShape();
    }

    @Test
    void keepsTheColumnOrderOfAChildWhoseParentGrew() throws SQLException {
        Pair pair = new Pair("""
                CREATE SCHEMA app;
                CREATE TABLE app.parent (a int CHECK (a > 0));
                CREATE TABLE app.child (b int) INHERITS (app.parent);
                ALTER TABLE app.parent ADD c int""");
        pair.build("INSERT INTO app.child VALUES (1, 2, 3)");
        assertThat(pair.target.rows("TABLE app.parent")).containsExactly("1|3");
        assertThatThrownBy(() -> pair.target.execute("INSERT INTO app.child VALUES (0)"))
                .hasMessageContaining("parent_a_check");
    }

    @Test
    void createsOnlyWhatIsNeededInASchemaInUse() throws SQLException {
        Pair pair = new Pair("""
                CREATE SCHEMA app; CREATE SCHEMA util;
                CREATE TYPE app.size AS ENUM ('s');
                CREATE TYPE app.unused AS ENUM ();
                CREATE FUNCTION util.helper() RETURNS int LANGUAGE sql RETURN 7;
                CREATE FUNCTION app.f() RETURNS int LANGUAGE plpgsql AS 'BEGIN RETURN Util.helper(); END';
                CREATE TABLE app.fresh (id int PRIMARY KEY DEFAULT app.f(), size app.size);
                CREATE TABLE app.kept (id int CONSTRAINT link REFERENCES app.fresh);
                CREATE VIEW app.v AS TABLE app.fresh""");
        pair.target.execute(
                "CREATE SCHEMA app; CREATE TYPE app.size AS ENUM ('s', 'xl'); CREATE TABLE app.kept (id int)");
        pair.build("INSERT INTO app.fresh (size) VALUES ('xl')");
        assertThat(pair.target.value("SELECT *, to_regtype('app.unused'), to_regclass('app.v') FROM app.fresh"))
                .isEqualTo("7|xl|null|null");
        assertThat(pair.notCarried()).contains("view app.v", "link on app.kept");
    }

    @Test
    void followsAnExtensionToItsSchemaOnTheTarget() throws SQLException {
        Pair pair = new Pair("""
                CREATE EXTENSION citext;
                CREATE TABLE t (email citext CHECK (email <> 'a'));
                CREATE INDEX ON t (email citext_pattern_ops);
                CREATE FUNCTION f() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM public.t'""");
        pair.renames.put("public", "copy");
        pair.target.execute("CREATE SCHEMA extensions; CREATE EXTENSION citext SCHEMA extensions");
        pair.build("INSERT INTO copy.t VALUES ('b')");
        assertThat(pair.target.value("SELECT pg_typeof(email) FROM copy.t")).isEqualTo("extensions.citext");
        assertThat(pair.findings.warnings()).singleElement().asString().contains("copy.f()");
    }

    @Test
    void createsTheWidestTable() throws SQLException {
        String columns = IntStream.range(0, 1600)
                .mapToObj(i -> "c".repeat(59) + (1000 + i) + " smallint")
                .collect(Collectors.joining(", "));
        Pair pair = new Pair("CREATE SCHEMA app; CREATE TABLE app.wide (" + columns + ")");
        pair.build();
        pair.assertSameShape();
    }
}
