package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Nothing is changed until every check holds, and the application is never kept waiting. */
class ChecksTest extends EndToEnd {
    @Test
    void allProblemsComeAtOnce() {
        sourceOn(ownServer("wal_level=replica", "max_replication_slots=1"));
        target.execute("""
                CREATE SCHEMA app;
                CREATE TABLE app.account (id int PRIMARY KEY, balance smallint);
                CREATE TABLE app.ledger AS SELECT 1 AS account, 1 AS amount""");

        Outcome refused = catchUp("--tables", "app.*,app.mistyped").ended(1, "ALTER SYSTEM SET wal_level = logical;");

        assertThat(refused.codes())
                .containsExactlyInAnyOrder(
                        "NO_SUCH_TABLE", "WAL_LEVEL", "NO_FREE_SLOT", "TABLE_MISMATCH", "TARGET_NOT_EMPTY");
        assertThat(refused.out()).isEmpty();
        assertThat(home).doesNotExist();
        assertNothingOfOursIsLeft();
    }

    @Test
    void encodingsThatMayStopTheStreamAreNamed() {
        String create = "CREATE DATABASE %s_other ENCODING '%s' LOCALE 'C' TEMPLATE template0";
        source.execute(create.formatted(source.name(), "SQL_ASCII"));
        target.execute(create.formatted(target.name(), "LATIN1"));
        new TestDatabase(source.server(), source.name() + "_other").execute(Bank.SCHEMA);
        sourceUrl += "_other";
        targetUrl += "_other";
        catchUp("--dry-run").done("source's encoding is SQL_ASCII", "target's encoding, LATIN1");
    }

    @Test
    void bothSidesOutOfReach() {
        sourceUrl = source.server().url("absent");
        targetUrl = target.server().url("missing");
        assertThat(catchUp()
                        .stoppedBy("CANNOT_CONNECT", "absent", "CREATE DATABASE \"missing\"")
                        .codes())
                .hasSize(2);
    }

    @Test
    void standbyIsRefusedOnEitherSide() throws IOException {
        EmbeddedPostgres server = ownServer();
        sourceOn(server);
        targetOn(server);
        server.stop();
        PostgresPrograms.handOver(Files.createFile(server.data().resolve("standby.signal")));
        server.start();
        assertThat(catchUp().ended(1).codes()).containsExactly("SOURCE_IS_STANDBY", "TARGET_READ_ONLY");
    }

    @Test
    void readOnlySourceIsRefused() {
        source.execute("ALTER DATABASE " + source.name() + " SET default_transaction_read_only = on");
        catchUp("--dry-run").stoppedBy("SOURCE_PRIVILEGE", "default_transaction_read_only = off");
    }

    @Test
    void databaseIsNotItsOwnTarget() {
        targetUrl = sourceUrl;
        catchUp("--overwrite").stoppedBy("LOOP");
        assertThat(source.value("SELECT count(*) FROM app.account")).isEqualTo("100");
    }

    @Test
    void dryRunShowsThePlanAndChangesNothing() {
        source.execute("CREATE UNLOGGED TABLE app.cache (id int); SELECT lo_create(0)");
        assertThat(catchUp("--dry-run").done().out())
                .contains("REPLICA IDENTITY FULL", "create publication", "create replication slot", "of disk")
                .contains("unlogged tables: app.cache", "large objects", "Nothing was changed.");
        assertThat(home).doesNotExist();
        assertThat(target.value("SELECT to_regnamespace('app')")).isEqualTo("null");
        assertNothingOfOursIsLeft();
    }

    @Test
    void busyTableIsGivenUpWithoutHoldingUpTheApplication() throws SQLException {
        Connection report = openTransaction("SELECT count(*) FROM app.ledger");
        Running running = follow("--until-caught-up");
        running.until(() -> assertThat(source.rows("SELECT FROM pg_locks WHERE NOT granted"))
                .isNotEmpty());

        // This queues behind our ALTER TABLE, and gets through only if that steps aside.
        source.execute("SET lock_timeout = '20s'; INSERT INTO app.ledger VALUES (1, 1)");

        running.end().stoppedBy("SOURCE_BUSY", "app.ledger");
        assertNothingOfOursIsLeft();
        report.close();
        catchUp().done();
        assertCopied();
    }

    @Test
    void someoneElsesFolderIsNotAHome() throws IOException {
        Files.createDirectories(home.resolve("reports"));
        catchUp().stoppedBy("NOT_A_HOME");
        home = Files.createFile(folder.resolve("file"));
        catchUp().stoppedBy("FILE_ACCESS");
        assertThat(source.rows("SELECT FROM pg_publication")).isEmpty();
    }

    @Test
    void serverWithoutTlsIsNotTakenForAWrongPassword() {
        sourceUrl += "?sslmode=require";
        catchUp().stoppedBy("CANNOT_CONNECT", "Check sslmode");
    }
}
