package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.Row;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableSelection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a {@link Snapshot} holds. */
public abstract class SnapshotContract extends SourceContract {
    protected SnapshotContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void aLoadsSnapshotHoldsExactlyTheCommitsThroughItsCsn() {
        Source.Registration registration = register();
        TableDefinition item = application.find(registration.tables(), "item");
        Map<Csn, List<String>> views = new TreeMap<>();
        StopSignal stop = new StopSignal();
        AtomicInteger ids = new AtomicInteger();
        List<Background> writers = Stream.generate(() -> new Background("writer", () -> write(ids, stop)))
                .limit(2)
                .toList();
        try {
            for (int round = 0; round < 4; round++) {
                awaitCommits(ids);
                try (Snapshot snapshot = snapshotForLoad(registration.tables())) {
                    awaitCommits(ids);
                    views.put(snapshot.csn(), rows(snapshot, item));
                }
            }
        } finally {
            stop.raise();
            writers.forEach(Background::join);
        }
        List<Recording.Transaction> log = captured(registration, registration.start());
        assertThat(views)
                .hasSize(4)
                .allSatisfy((csn, rows) -> assertThat(rows)
                        .isNotEmpty()
                        .hasSizeLessThan(log.size())
                        .isEqualTo(log.stream()
                                .filter(transaction ->
                                        !transaction.commit().csn().isAfter(csn))
                                .map(transaction -> transaction.changes().get(0).replace("INSERT item ", ""))
                                .sorted()
                                .toList()));
    }

    private void write(AtomicInteger ids, StopSignal stop) {
        try (Connection connection = application.begin()) {
            while (!stop.await(Duration.ofNanos(200_000))) {
                SampleDatabase.insertItems(connection, ids.incrementAndGet(), 1);
                connection.commit();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void awaitCommits(AtomicInteger ids) {
        int enough = ids.get() + 10;
        await().pollInterval(Duration.ofMillis(5)).until(() -> ids.get() > enough);
    }

    @Test
    void allReadersShareOneViewOfAllTables() {
        application.commit("INSERT INTO item VALUES (1, 'zwölf')", "INSERT INTO tally VALUES (1, NULL)");
        List<TableDefinition> tables = source.tables(application.selection());
        try (Snapshot snapshot = source.snapshot(tables)) {
            application.commit("DELETE FROM item", "INSERT INTO tally VALUES (2, 'later')");
            assertThat(rows(snapshot, application.find(tables, "item"))).containsExactly("1|zwölf");
            assertThat(rows(snapshot, application.find(tables, "item").asText()))
                    .containsExactly("1|zwölf");
            assertThat(rows(snapshot, application.find(tables, "tally"))).containsExactly("1|NULL");
            assertThat(snapshot.split(application.find(tables, "document"), 4)).isNotEmpty();
            assertThat(rows(snapshot, application.find(tables, "document"))).isEmpty();
        }
    }

    @Test
    void theChunksOfALargeTableHoldEachRowOnce() {
        application.commit("INSERT INTO tally VALUES (0, '" + "x".repeat(100) + "')");
        int count = 1;
        for (; count < 100_000; count *= 2) {
            application.commit("INSERT INTO tally SELECT id + " + count + ", name FROM tally");
        }
        TableDefinition tally = application
                .find(source.tables(application.selection()), "tally")
                .asText();
        List<Integer> ids = new ArrayList<>();
        try (Snapshot snapshot = source.snapshot(List.of(tally))) {
            read(snapshot, tally, "", (data, row, length) -> ids.add(Integer.valueOf(Row.text(data, row))));
            assertThat(rows(snapshot, tally, "WHERE id = 1 OR id = " + (count - 1)))
                    .hasSize(2);
        }
        assertThat(ids.stream().sorted().toList())
                .isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @Test
    void aRestrictionIsOneConditionThatChangesNothing() {
        application.commit("INSERT INTO item VALUES (1, 'a;b)?'), (2, 'it''s')");
        TableDefinition item = application.find(source.tables(application.selection()), "item");
        try (Snapshot snapshot = source.snapshot(List.of(item))) {
            assertThat(rows(snapshot, item, " where\tname = 'a;b)?' -- why")).containsExactly("1|a;b)?");
            assertThat(rows(snapshot, item, "WHERE(item.name = 'it''s');")).containsExactly("2|it's");
            for (String wrong : List.of(
                    "id = 1",
                    "WHERE",
                    "WHERE absent = 1",
                    "WHERE name = 'open",
                    "WHERE 1 / (id - 1) = 1",
                    "WHERE id = 1) OR (id = 2",
                    "WHERE id = 1; DELETE FROM " + item.name(),
                    "WHERE id = 1 THEN 1 END FROM " + item.name() + "; SELECT CASE WHEN id = 1")) {
                assertThatThrownBy(() -> rows(snapshot, item, wrong), wrong).hasMessageStartingWith("BAD_PREDICATE:");
            }
        }
        assertThat(application.rows("item")).hasSize(2);
    }

    @Test
    void aViewIsLoadedOnlyByItsName() {
        application.commit("INSERT INTO item VALUES (1, 'a'), (2, 'b')", "CREATE VIEW seen AS SELECT * FROM item");
        assertThat(source.loadable(TableSelection.ALL)).hasSize(4);
        assertThat(source.tables(application.selection("seen"))).isEmpty();
        List<TableDefinition> tables = source.loadable(application.selection("seen", "tally"));
        TableDefinition seen = application.find(tables, "seen");
        assertThat(seen.keyless()).isTrue();
        try (Snapshot snapshot = snapshotForLoad(tables)) {
            application.commit("DELETE FROM item");
            assertThat(snapshot.split(seen, 4)).hasSize(1);
            assertThat(rows(snapshot, seen, "WHERE id > 1")).containsExactly("2|b");
        }
    }

    private List<String> rows(Snapshot snapshot, TableDefinition table) {
        return rows(snapshot, table, "");
    }

    private List<String> rows(Snapshot snapshot, TableDefinition table, String restriction) {
        Spelling spelling = new Spelling(fixture, List.of(table));
        List<String> rows = new ArrayList<>();
        read(snapshot, table, restriction, (data, row, length) -> {
            assertThat(Row.field(data, row, table.columns().size()) - row).isEqualTo(length);
            rows.add(spelling.row(table, data, row));
        });
        return rows.stream().sorted().toList();
    }
}
