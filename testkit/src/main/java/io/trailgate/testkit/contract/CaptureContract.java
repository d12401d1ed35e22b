package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.core.connector.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link Source#capture} delivers. */
public abstract class CaptureContract extends SourceContract {
    /** Enough for a server to send a transaction, or spill it, before it ends. */
    private static final int MANY = 3000;

    protected CaptureContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void transactionsComeWholeAndInCommitOrder() throws SQLException {
        Source.Registration registration = register();
        try (Connection early = application.begin()) {
            SampleDatabase.run(early, "INSERT INTO item VALUES (1, 'begun first')");
            application.commit("INSERT INTO item VALUES (2, 'zwölf')", "INSERT INTO tally VALUES (2, NULL)");
            SampleDatabase.run(early, "UPDATE item SET name = NULL WHERE id = 1", "DELETE FROM item WHERE id = 1");
            early.commit();
        }
        assertThat(changes(registration))
                .containsExactly(
                        List.of("INSERT item 2|zwölf", "INSERT tally 2|NULL"),
                        List.of("INSERT item 1|begun first", "UPDATE item 1 to 1|NULL", "DELETE item 1"));
    }

    @Test
    void aCommitCarriesItsTimeAndTransaction() {
        Source.Registration registration = register();
        application.commit("INSERT INTO item VALUES (1, 'a')");
        application.commit("INSERT INTO item VALUES (2, 'b')");
        List<Commit> commits = captured(registration, registration.start()).stream()
                .map(Recording.Transaction::commit)
                .toList();
        long now = System.currentTimeMillis() * 1000;
        // Wide enough for any clock, and narrow enough to catch a wrong unit, epoch or zone.
        long leeway = Duration.ofMinutes(20).toNanos() / 1000;
        assertThat(commits).hasSize(2).allSatisfy(commit -> {
            assertThat(commit.timeMicros()).isBetween(now - leeway, now + leeway);
            assertThat(commit.origin()).isEmpty();
        });
        assertThat(commits).extracting(Commit::xid).doesNotHaveDuplicates();
    }

    @Test
    void onlySelectedTablesAndLaterCommitsCome() {
        application.commit("INSERT INTO item VALUES (1, 'before')");
        Source.Registration registration = register();
        application.commit("INSERT INTO other VALUES (1, 'unselected')");
        application.commit("INSERT INTO other VALUES (2, 'unselected')", "INSERT INTO item VALUES (2, 'after')");
        assertThat(changes(registration)).containsExactly(List.of("INSERT item 2|after"));
    }

    @Test
    void theStreamAdvancesWhileTheTablesAreIdle() {
        Source.Registration registration = register();
        try (Recording recording = record(request(registration), true)) {
            Csn first = source.markNow();
            assertThat(recording.through(first)).isEmpty();
            application.commit("INSERT INTO other VALUES (1, 'unselected')");
            Csn second = source.markNow();
            assertThat(second).isGreaterThan(first);
            assertThat(recording.through(second)).isEmpty();
            assertThat(source.logState(capture).end()).isGreaterThanOrEqualTo(second);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, MANY})
    void workThatIsRolledBackNeverComes(int rows) throws SQLException {
        Source.Registration registration = register();
        try (Connection aborted = application.begin();
                Connection open = application.begin()) {
            SampleDatabase.insertItems(aborted, 1, rows);
            SampleDatabase.insertItems(open, 1 + rows, rows);
            application.commit("INSERT INTO item VALUES (0, 'kept')");
            // Read once while both are open: a server may leave out what it knows to be aborted.
            try (Recording recording = record(request(registration), false)) {
                recording.through(source.markNow());
                aborted.rollback();
                application.commit("DELETE FROM item WHERE id = 0");
                assertThat(changes(recording.through(source.markNow())))
                        .containsExactly(List.of("INSERT item 0|kept"), List.of("DELETE item 0"));
            }
            open.rollback();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, MANY})
    void aRollbackToASavepointTakesOnlyItsPart(int rows) throws SQLException {
        Source.Registration registration = register();
        try (Connection work = application.begin();
                Recording recording = record(request(registration), false)) {
            SampleDatabase.run(work, "INSERT INTO tally VALUES (1, 'first')", "SAVEPOINT kept");
            SampleDatabase.run(work, "INSERT INTO tally VALUES (2, 'kept')", "SAVEPOINT undone");
            SampleDatabase.insertItems(work, 1, rows);
            SampleDatabase.run(work, "SAVEPOINT nested");
            SampleDatabase.insertItems(work, 1 + rows, rows);
            recording.through(source.markNow());
            SampleDatabase.run(work, "ROLLBACK TO SAVEPOINT undone", "INSERT INTO tally VALUES (3, 'last')");
            work.commit();
            assertThat(changes(recording.through(source.markNow())))
                    .containsExactly(List.of("INSERT tally 1|first", "INSERT tally 2|kept", "INSERT tally 3|last"));
        }
    }

    @Test
    void largeTransactionsThatInterleaveStayApart() throws SQLException {
        Source.Registration registration = register();
        try (Connection first = application.begin();
                Connection second = application.begin()) {
            for (int half = 0; half < 2; half++) {
                SampleDatabase.insertItems(second, (2 + half) * MANY, MANY);
                SampleDatabase.insertItems(first, half * MANY, MANY);
            }
            first.commit();
            second.commit();
        }
        assertThat(changes(registration)).containsExactly(inserts(0, 2 * MANY), inserts(2 * MANY, 2 * MANY));
    }

    @Test
    void aCaptureResumesAfterAnyCsnThatWasNotAcknowledged() {
        Source.Registration registration = register();
        IntStream.range(0, 3).forEach(id -> application.commit("INSERT INTO item VALUES (" + id + ", 'bulk')"));
        List<Recording.Transaction> all = captured(registration, registration.start());
        assertThat(all).hasSize(3);
        for (int done = all.size() - 1; done >= 0; done--) {
            List<Recording.Transaction> rest =
                    captured(registration, all.get(done).commit().csn());
            List<Recording.Transaction> expected = all.subList(done + 1, all.size());
            assertThat(changes(rest)).isEqualTo(changes(expected));
            assertThat(rest.stream().map(Recording.Transaction::commit).toList())
                    .isEqualTo(
                            expected.stream().map(Recording.Transaction::commit).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, MANY})
    void aTransactionThatSpansARestartComesWhole(int rows) throws SQLException {
        Source.Registration registration = register();
        try (Connection spanning = application.begin()) {
            SampleDatabase.insertItems(spanning, 0, rows);
            application.commit("INSERT INTO tally VALUES (1, 'acknowledged')");
            Csn mark = source.markNow();
            Recording first = record(request(registration), true);
            try (first) {
                assertThat(first.through(mark)).hasSize(1);
            }
            SampleDatabase.insertItems(spanning, rows, 1);
            spanning.commit();
            try (Recording second = record(request(registration, first.reached(), first.resumeState()), true)) {
                assertThat(changes(second.through(source.markNow()))).containsExactly(inserts(0, rows + 1));
            }
        }
    }

    @Test
    void aLostLogIsAStopAndNeverAGap() {
        Source.Registration registration = register();
        application.commit("INSERT INTO item VALUES (1, 'lost')");
        application.database.loseLog(capture);
        application.commit("INSERT INTO item VALUES (2, 'after the gap')");
        assertThatThrownBy(() -> changes(registration))
                .isExactlyInstanceOf(ProblemException.class)
                .hasMessageStartingWith("LOG_LOST:");
    }

    @Test
    void aChangedKeyComesWithTheOldOne() {
        application.commit("INSERT INTO item VALUES (1, 'a')");
        Source.Registration registration = register();
        application.commit("UPDATE item SET id = 2", "UPDATE item SET id = 3, name = 'b'");
        assertThat(changes(registration)).containsExactly(List.of("UPDATE item 1 to 2|a", "UPDATE item 2 to 3|b"));
    }

    @Test
    void aKeylessRowIsKnownByAllItsValues() {
        application.commit("INSERT INTO tally VALUES (1, NULL)", "INSERT INTO tally VALUES (1, NULL)");
        Source.Registration registration = register();
        application.commit("UPDATE tally SET name = 'a'", "DELETE FROM tally");
        assertThat(changes(registration))
                .containsExactly(List.of(
                        "UPDATE tally 1|NULL to 1|a",
                        "UPDATE tally 1|NULL to 1|a",
                        "DELETE tally 1|a",
                        "DELETE tally 1|a"));
    }

    @Test
    void anUntouchedLargeValueIsRepeatedOrMarkedButNeverNull() throws SQLException {
        Source.Registration registration = register();
        String body = SampleDatabase.largeText(1_500_000);
        application.insertDocument(1, body);
        application.commit(
                "UPDATE document SET name = 'final'", "UPDATE document SET id = 2", "UPDATE document SET body = NULL");
        List<String> changes = changes(registration).stream()
                .flatMap(List::stream)
                .map(change -> change.replace(body, "BODY"))
                .toList();
        assertThat(changes)
                .hasSize(4)
                .startsWith("INSERT document 1|draft|BODY")
                .endsWith("UPDATE document 2 to 2|final|NULL");
        assertThat(changes.get(1)).matches("UPDATE document 1 to 1\\|final\\|(BODY|UNCHANGED)");
        assertThat(changes.get(2)).matches("UPDATE document 1 to 2\\|final\\|(BODY|UNCHANGED)");
    }

    @Test
    void aTruncateComesAtItsPlace() {
        Source.Registration registration = register();
        application.commit("INSERT INTO item VALUES (1, 'before')");
        application.commit("TRUNCATE TABLE other");
        application.commit("TRUNCATE TABLE item");
        application.commit("INSERT INTO item VALUES (1, 'after')");
        assertThat(changes(registration))
                .containsExactly(
                        List.of("INSERT item 1|before"), List.of("TRUNCATE item"), List.of("INSERT item 1|after"));
    }

    private static List<String> inserts(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(id -> "INSERT item " + id + "|bulk")
                .toList();
    }
}
