package io.trailgate.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.testkit.Servers;
import io.trailgate.testkit.TestDatabase;
import io.trailgate.testkit.contract.TextRows;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls the writer itself, where no fallback can step in, on tables whose statistics say that they are empty. */
class SetStatementsTest {
    private static final int ROWS = 20_000;
    private static final int SET = 10;
    private static final String COLUMNS = "CREATE TABLE t (a int NOT NULL, b int NOT NULL, v text";
    private static final String PARTITIONS = ") PARTITION BY HASH (a);"
            + " CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0) WITH (autovacuum_enabled = off);"
            + " CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1) WITH (autovacuum_enabled = off)";
    private static final String PLAIN = ") WITH (autovacuum_enabled = off)";

    static Stream<Arguments> tables() {
        return Stream.of(
                        ", PRIMARY KEY (a)" + PLAIN,
                        ", PRIMARY KEY (b, a)" + PLAIN,
                        ", PRIMARY KEY (a)" + PLAIN + "; CREATE INDEX ON t (b); CREATE INDEX ON t (b, a)",
                        ", PRIMARY KEY (b, a)" + PLAIN + "; CREATE INDEX ON t (b); CREATE INDEX ON t (b, v)",
                        ", PRIMARY KEY (a)" + PARTITIONS,
                        ", PRIMARY KEY (b, a)" + PARTITIONS,
                        PLAIN + "; CREATE INDEX ON t (a)")
                .flatMap(table -> Stream.of(Arguments.of(table, true), Arguments.of(table, false)));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void rowsAreFoundWithoutAScan(String table, boolean plannedWhileSmall) {
        TestDatabase database = TestDatabase.create(Servers.target(), COLUMNS + table, "VACUUM ANALYZE t");
        DatabaseUrl url = DatabaseUrl.parse(database.url());
        Connector connector = Connector.serving(url);
        int changed = 0;
        try (Source source = connector.openSource(url, new StopSignal());
                Target target = connector.openTarget(url, new StopSignal())) {
            Route route = new Route(source.tables(TableSelection.ALL).get(0).asText(), new TableName("public", "t"));
            target.createStream("s", new Checkpoint("source", new Csn(1), 0), List.of(), List.of());
            try (Applier applier = target.claim("s", "test", true).connect()) {
                TableWriter writer = applier.writers(List.of(route)).get(0);
                if (plannedWhileSmall) {
                    writer.applyAsSet(TextRows.inserts(rows(-SET, 0, "%d|7|old")));
                    changed += updateAndDelete(writer, -SET);
                    applier.commit();
                }
                writer.applyAsSet(TextRows.inserts(rows(0, ROWS, "%d|7|old")));
                applier.commit();
                changed += updateAndDelete(writer, ROWS - SET);
                applier.commit();
            }
        }

        // The server reports what a connection has read some time after it has closed.
        String deleted = Integer.toString(changed);
        await().pollInterval(Duration.ofMillis(20)).untilAsserted(() -> {
            assertThat(database.rows("SELECT pid FROM pg_stat_activity WHERE application_name = 'trailgate s'"))
                    .isEmpty();
            assertThat(database.value("SELECT sum(n_tup_del) FROM pg_stat_user_tables WHERE schemaname = 'public'"))
                    .isEqualTo(deleted);
        });
        String read =
                database.value("SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE schemaname = 'public')"
                        + " + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE schemaname = 'public')");
        assertThat(Integer.parseInt(read)).as("rows and index entries read").isBetween(changed, ROWS / 10);
        assertThat(database.rows("SELECT v, count(*) FROM t WHERE a >= 0 GROUP BY v ORDER BY v"))
                .containsExactly("new|" + SET / 2, "old|" + (ROWS - SET));
    }

    /** Updates some rows and deletes half of them, as sets and singly. Returns how many it deleted. */
    private static int updateAndDelete(TableWriter writer, int from) {
        writer.applyAsSet(updates(writer, from + 1, from + SET));
        writer.applyInOrder(updates(writer, from, from + 1));
        writer.applyAsSet(TextRows.deletes(rows(from + 1, from + SET / 2, "%d|7|new")));
        writer.applyInOrder(TextRows.deletes(rows(from, from + 1, "%d|7|new")));
        return SET / 2;
    }

    private static RowSet updates(TableWriter writer, int from, int to) {
        RowSet set = TextRows.updates(rows(from, to, "%1$d|7|old to %1$d|7|new"));
        if (!writer.route().source().keyless()) {
            Arrays.stream(writer.route().source().identifyingColumns()).forEach(set.columns()::clear);
        }
        return set;
    }

    private static String[] rows(int from, int to, String format) {
        return IntStream.range(from, to).mapToObj(format::formatted).toArray(String[]::new);
    }
}
