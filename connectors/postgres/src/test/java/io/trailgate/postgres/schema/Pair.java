package io.trailgate.postgres.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Findings;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.SchemaStep.Phase;
import io.trailgate.core.TableName;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A source and a target database, and a stand-in for the load that runs a plan between them. */
final class Pair {
    private static final String ROLES = """
            DO $$ BEGIN
              CREATE ROLE reader; CREATE ROLE author; CREATE ROLE stranger; CREATE ROLE loader LOGIN IN ROLE author;
            EXCEPTION WHEN duplicate_object THEN NULL; END $$""";

    final TestDatabase source;
    final TestDatabase target;
    final Findings findings = new Findings();
    final Map<String, String> renames = new HashMap<>();
    private String user = "postgres";
    private String selected = "true";

    Pair(String... sourceSql) {
        source = TestDatabase.create(Servers.source(), ROLES);
        source.execute(sourceSql);
        target = TestDatabase.create(Servers.target(), ROLES);
    }

    /** Plans and builds as {@code loader}, an ordinary user that is a member of {@code author}. */
    Pair asOrdinaryUser(boolean createsSchemas) {
        user = "loader";
        if (createsSchemas) {
            target.execute("GRANT CREATE ON DATABASE " + target.name() + " TO loader");
        }
        return this;
    }

    /** Replicates only the tables that meet a condition on pg_class. */
    Pair selecting(String condition) {
        selected = condition;
        return this;
    }

    List<SchemaStep> plan() throws SQLException {
        try (Connection from = connect(source, user);
                Connection to = connect(target, user)) {
            Map<Long, TableName> tables = tables(from, selected, renames);
            Set<TableName> existing = new HashSet<>(tables(to, "true", Map.of()).values());
            Set<Long> missing = new HashSet<>(tables.keySet());
            missing.removeIf(oid -> existing.contains(tables.get(oid)));
            List<SchemaStep> steps = SchemaPlanner.plan(from, to, tables, missing, renames, findings);
            assertThat(Queries.rows(from, "SHOW quote_all_identifiers", row -> row.getString(1)))
                    .as("the caller's settings")
                    .containsExactly("off");
            return steps;
        }
    }

    /** Plans and runs every step, none of which may fail, with some statements in place of the load. */
    List<SchemaStep> build(String... load) throws SQLException {
        List<SchemaStep> steps = plan();
        assertThat(findings.problems()).isEmpty();
        run(steps.stream().filter(step -> step.phase() == Phase.TABLES).toList());
        target.execute(load);
        run(steps.stream().filter(step -> step.phase() != Phase.TABLES).toList());
        return steps;
    }

    int copySequences(List<String> warnings) throws SQLException {
        try (Connection from = connect(source, "postgres");
                Connection to = connect(target, user)) {
            return Sequences.copy(from, to, tables(from, selected, renames), renames, warnings::add);
        }
    }

    void assertSameShape() {
        Set<String> expected = new HashSet<>(source.rows(Queries.load("shape")));
        Set<String> actual = new HashSet<>(target.rows(Queries.load("shape")));
        Set<String> common = new HashSet<>(expected);
        common.retainAll(actual);
        expected.removeAll(common);
        actual.removeAll(common);
        assertThat(common).isNotEmpty();
        assertThat(actual).as("where the target differs from the source").isEqualTo(expected);
    }

    String notCarried() {
        return String.join("\n", findings.notCarried());
    }

    private void run(List<SchemaStep> steps) throws SQLException {
        try (Connection connection = connect(target, user);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            connection.setAutoCommit(false);
            for (SchemaStep step : steps) {
                try {
                    statement.execute(step.sql());
                } catch (SQLException e) {
                    throw new AssertionError(step.toString(), e);
                }
            }
            connection.commit();
        }
    }

    private static Map<Long, TableName> tables(Connection connection, String condition, Map<String, String> renames)
            throws SQLException {
        String query = "SELECT c.oid, nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                + " WHERE relkind = 'r' AND relpersistence = 'p' AND c.oid >= 16384 AND " + condition;
        Map<Long, TableName> tables = new HashMap<>();
        Queries.rows(
                        connection,
                        query,
                        row -> Map.entry(row.getLong(1), new TableName(row.getString(2), row.getString(3))))
                .forEach(table -> {
                    String schema = table.getValue().schema();
                    tables.put(
                            table.getKey(),
                            new TableName(
                                    renames.getOrDefault(schema, schema),
                                    table.getValue().name()));
                });
        return tables;
    }

    private static Connection connect(TestDatabase database, String user) throws SQLException {
        String url = database.server().jdbcUrl(database.name()).replace("user=postgres", "user=" + user);
        Connection connection = DriverManager.getConnection(url);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET search_path = ''; SET jit = off; SET check_function_bodies = off");
        }
        return connection;
    }
}
