package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options of {@code replicate}. */
class OptionsTest extends EndToEnd {
    private static final String TABLES = "SELECT schemaname || '.' || tablename FROM pg_tables"
            + " WHERE schemaname NOT IN ('pg_catalog', 'information_schema', 'trailgate') ORDER BY 1";

    @Test
    void tablesAndExcludeSelect() {
        source.execute("CREATE TABLE public.\"Odd one\" (id int PRIMARY KEY); CREATE TABLE public.other (id int)");
        String[] selection = {"--tables", "app.*,public.\"Odd one\"", "--exclude", "app.led*"};
        catchUp(selection).done();
        source.execute(Bank.TRANSFER, "INSERT INTO \"Odd one\" VALUES (1)");
        catchUp().done();

        assertThat(target.rows(TABLES)).containsExactly("app.account", "app.transfer", "public.Odd one");
        assertThat(source.rows("SELECT relname FROM pg_class WHERE relreplident = 'f'"))
                .isEmpty();
        verify(selection).done("No differences in 3 tables");
        catchUp("--tables", "*.*").stoppedBy("OTHER_REPLICATION");
    }

    @Test
    void homeServesOnePairOfDatabases() {
        catchUp().done();
        catchUp("--dry-run").done("Would resume");
        catchUp("--rename-schema", "app=copy").stoppedBy("OTHER_REPLICATION");
        targetOn(target.server());
        catchUp().stoppedBy("OTHER_REPLICATION", "another target");
        assertThat(target.rows(TABLES)).isEmpty();
    }

    @Test
    void renamedSchemaMayLieInTheSameDatabase() {
        targetUrl = sourceUrl;
        String[] options = {"--tables", "app.*", "--rename-schema", "app=copy"};
        catchUp(options).done();
        source.execute(Bank.TRANSFER);
        catchUp(options).done();

        assertThat(source.digest("copy")).isEqualTo(source.digest("app"));
        assertThat(source.value("SELECT nextval('copy.transfer_id_seq')")).isEqualTo("1002");
        verify(options).done("copy.account");
    }

    @Test
    void filledTargetNeedsOverwriteWhichActsOnce() {
        target.execute(Bank.SCHEMA, Bank.TRANSFER);
        catchUp().stoppedBy("TARGET_NOT_EMPTY", "--overwrite", "--no-load");
        catchUp("--overwrite").done("DELETE ALL ROWS");
        assertCopied();
        assertThat(catchUp("--overwrite").done().text()).doesNotContain("Loading");
    }

    @Test
    void noLoadAdoptsTheRowsThatAreThere() {
        catchUp("--no-load").stoppedBy("TARGET_TABLE_MISSING");
        target.execute(Bank.SCHEMA);
        String version = "SELECT xmin FROM app.transfer WHERE id = 500";
        String before = target.value(version);
        catchUp("--no-load").done();
        source.execute(Bank.TRANSFER);
        catchUp().done();
        assertThat(target.value(version)).isEqualTo(before);
        assertCopied();
    }

    @Test
    void existingTablesMayBeWider() {
        target.execute("CREATE SCHEMA app; CREATE TABLE app.ledger (amount numeric, account bigint, seen date)");
        catchUp().done();
        source.execute(Bank.TRANSFER, "DELETE FROM app.ledger WHERE account = 100");
        catchUp().done();
        verify().done();
    }

    /** At one row a second the load stands still for as long as the test looks at it. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1KB"})
    void jobsAndMaxRateBoundTheLoad(int jobs, String rate) {
        source.execute(
                "UPDATE app.transfer SET note = repeat('x', 1000)",
                "INSERT INTO app.account SELECT n, 0 FROM generate_series(101, 9999) n",
                "INSERT INTO app.ledger SELECT 1, n FROM generate_series(1, 9999) n");
        Running running = follow("--jobs", Integer.toString(jobs), "--max-rate", rate);
        await().atMost(Running.PATIENCE)
                .during(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(
                                target.rows("SELECT FROM pg_stat_progress_copy WHERE datname = current_database()"))
                        .hasSize(jobs));
        running.interrupt().done("Stopped");
        assertThat(target.rows("SELECT FROM trailgate.load_mark WHERE loaded_at IS NULL"))
                .hasSize(3);
    }

    @Test
    void maxRateHoldsBackTheReplicatAlone() {
        catchUp().done();
        source.execute(Stream.generate(() -> Bank.TRANSFER).limit(100).toArray(String[]::new));
        String end = source.value("SELECT pg_current_wal_lsn()");
        String entries = "SELECT count(*) FROM app.ledger";
        follow("--max-rate", "1")
                .until(() -> assertThat(source.value("SELECT confirmed_flush_lsn >= '" + end + "' " + OUR_SLOTS))
                        .isEqualTo("t"))
                .until(() -> assertThat(target.value(entries)).isNotEqualTo("100"))
                .interrupt()
                .done();
        assertThat(Integer.parseInt(target.value(entries))).isLessThan(200);
    }
}
