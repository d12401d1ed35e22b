package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.CrashPoint;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The power fails at each named crash point while the bank is busy. The same command then finishes the job. */
class CrashTest extends EndToEnd {
    @ParameterizedTest
    @EnumSource
    void everyTransactionArrivesOnce(CrashPoint point) throws IOException {
        Bank bank = later(new Bank(source));
        switch (point) {
            case AFTER_SOURCE_PREPARED,
                    AFTER_TRAIL_CREATED,
                    AFTER_STREAM_CREATED,
                    AFTER_SCHEMA_STEPS,
                    AFTER_LOAD_CHUNK,
                    AFTER_TABLE_LOADED -> PowerCut.strike(point, 0, home, replicate());
            case AFTER_TRAIL_ROLL -> crashInATransactionThatSpansFiles();
            default -> crashWhileFollowing(point);
        }

        catchUp().done();
        bank.close();
        catchUp().done();

        assertCopied();
        assertThat(indexesAndConstraints(target)).isEqualTo(indexesAndConstraints(source));
        remove().done();
        assertNothingOfOursIsLeft();
    }

    private void crashWhileFollowing(CrashPoint point) throws IOException {
        catchUp().done();
        long lost = PowerCut.strike(point, 3, home, replicate());
        if (point == CrashPoint.AFTER_TRAIL_WRITE) {
            assertThat(lost).isPositive();
        }
        assertThat(target.value("SELECT sum(balance) FROM app.account")).isEqualTo("0");
    }

    private void crashInATransactionThatSpansFiles() throws IOException {
        source.execute("CREATE TABLE app.scan (id int PRIMARY KEY, image bytea)");
        catchUp().done();
        // 38 MB that do not compress.
        source.execute("""
                INSERT INTO app.scan
                SELECT n, (SELECT string_agg(sha512(int4send(n * 1000 + i)), '') FROM generate_series(1, 1000) i)
                  FROM generate_series(1, 600) n""");
        PowerCut.strike(CrashPoint.AFTER_TRAIL_ROLL, 0, home, replicate());
        assertThat(target.value("SELECT count(*) FROM app.scan")).isEqualTo("0");
    }

    private static List<String> indexesAndConstraints(TestDatabase database) {
        return database.rows("""
                SELECT indexdef FROM pg_indexes WHERE schemaname = 'app'
                UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint
                 WHERE connamespace = 'app'::regnamespace ORDER BY 1""");
    }

    @Test
    void loadResumesWithoutRedoingFinishedTables() throws IOException {
        // The second table's rows are committed, and its mark is not.
        PowerCut.strike(CrashPoint.AFTER_LOAD_CHUNK, 1, home, replicate("--jobs", "1"));
        String finished = target.value("SELECT target_table FROM trailgate.load_mark WHERE loaded_at IS NOT NULL");
        assertThat(finished).isEqualTo("account");
        String versions = "SELECT id, xmin FROM app.account WHERE id NOT IN (1, 51) ORDER BY id";
        List<String> before = target.rows(versions);
        source.execute("UPDATE app.account SET balance = 5 WHERE id IN (1, 51); INSERT INTO app.ledger VALUES (1, 5)");

        catchUp().done("Loading 2 tables");

        assertThat(target.rows(versions)).isEqualTo(before);
        assertCopied();
    }

    @Test
    void unfinishedSetUpCanBeRemoved() throws IOException {
        PowerCut.strike(CrashPoint.AFTER_SOURCE_PREPARED, 0, home, replicate());
        status().done("STOPPED");
        remove().done("Dropped replication slot");
        assertNothingOfOursIsLeft();
    }
}
