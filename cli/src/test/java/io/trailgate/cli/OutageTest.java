package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost connections and restarts are ridden out by the running process. */
class OutageTest extends EndToEnd {
    private static final String TERMINATE = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND application_name LIKE 'trailgate%'";

    @Test
    void terminatedBackends() {
        Bank bank = later(new Bank(source));
        Running running = flowing(follow());
        for (TestDatabase side : List.of(source, target, source, target)) {
            assertThat(side.rows(TERMINATE)).isNotEmpty();
            flowing(running);
        }
        bank.close();
        flowing(running).interrupt().done("EXT1 is connected again", "REP1 is connected again");
        assertCopied();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void terminatedBackendsDuringTheLoad(boolean ofSource) {
        // More than the sockets between the servers can hold, so that both are still at work.
        source.execute("CREATE TABLE app.big AS SELECT n, repeat('x', 1000) AS pad FROM generate_series(1, 30000) n");
        Running running = follow("--until-caught-up", "--max-rate", "20000");
        running.until(() -> assertThat(
                        target.rows(
                                "SELECT FROM pg_stat_progress_copy WHERE datname = current_database() AND tuples_processed > 1500"))
                .isNotEmpty());
        (ofSource ? source : target).execute(TERMINATE);
        running.end().done("REP1 is waiting", "Caught up");
        assertCopied();
    }

    @Test
    void restartsAndCrashesOfEitherServer() {
        sourceOn(ownServer());
        targetOn(ownServer());
        Bank bank = later(new Bank(source));
        Running running = flowing(follow());
        for (EmbeddedPostgres server : List.of(source.server(), target.server())) {
            server.stop();
            server.start();
            flowing(running);
            server.crash();
            server.start();
            flowing(running);
        }
        bank.close();
        flowing(running).interrupt().done();
        assertCopied();
    }

    @Test
    void captureGoesOnWhileTheTargetIsAway() throws IOException {
        targetOn(ownServer());
        catchUp().done();
        target.server().stop();
        Running running = followInChild().untilShown("REP1 is waiting");

        source.execute(Bank.TRANSFER);
        String end = source.value("SELECT pg_current_wal_lsn()");
        running.until(() -> assertThat(source.value("SELECT confirmed_flush_lsn >= '" + end + "' " + OUR_SLOTS))
                .isEqualTo("t"));
        running.until(() -> status().done("EXT1 RUNNING", "REP1 WAITING", "Cannot connect to " + targetUrl));

        target.server().start();
        flowing(running).interrupt().done();
        assertCopied();
    }

    @Test
    void slotAdvancesWhileOurTablesAreIdle() {
        Running running = flowing(follow());
        TestDatabase.create(source.server(), "CREATE TABLE other AS SELECT generate_series(1, 10000)");
        String end = source.value("SELECT pg_current_wal_lsn()");
        running.until(() -> {
            // The server lets go of its log only at a record of the running transactions.
            source.execute("CHECKPOINT");
            assertThat(source.value("SELECT restart_lsn >= '" + end + "' " + OUR_SLOTS))
                    .isEqualTo("t");
        });
    }

    @Test
    void loadStepsAsideForDdlThatWaitsBehindIt() {
        Running running = follow("--jobs", "1", "--max-rate", "100").untilShown("Loading 3 tables");
        source.execute("SET lock_timeout = '30s'; TRUNCATE app.ledger, app.transfer");
        flowing(running).interrupt().done();
        assertCopied();
    }
}
