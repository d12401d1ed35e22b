package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.embedded.PostgresPrograms;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** From PostgreSQL 17 on, the slot follows a promotion. */
class FailoverTest extends EndToEnd {
    @Test
    void promotedStandbyCarriesOnWithoutANewLoad() throws IOException {
        assumeTrue(source.majorVersion() >= 17, "failover slots need PostgreSQL 17");
        EmbeddedPostgres primary = ownServer();
        sourceOn(primary);
        source.execute("SELECT pg_create_physical_replication_slot('standby', true)");
        TestDatabase standby = new TestDatabase(standbyOf(primary), source.name());
        source.execute("ALTER SYSTEM SET synchronized_standby_slots = 'standby'", "SELECT pg_reload_conf()");
        Running running = flowing(follow());
        running.until(() -> {
            source.execute(Bank.TRANSFER, "CHECKPOINT");
            assertThat(standby.rows("SELECT " + OUR_SLOTS + " AND synced AND NOT temporary"))
                    .hasSize(1);
        });
        flowing(running).interrupt().done();

        source.execute(Bank.TRANSFER);
        primary.stop();
        standby.execute("SELECT pg_promote()", Bank.TRANSFER);
        source = standby;
        sourceUrl = standby.url();

        assertThat(catchUp().done("Resuming").text()).doesNotContain("Loading");
        assertCopied();
    }

    private EmbeddedPostgres standbyOf(EmbeddedPostgres primary) throws IOException {
        EmbeddedPostgres standby = ownServer();
        standby.crash();
        primary.stop();
        copy(primary.data(), standby.data());
        primary.start();
        PostgresPrograms.handOver(Files.createFile(standby.data().resolve("standby.signal")));
        standby.configure(
                "port=" + standby.port(),
                "primary_conninfo='host=127.0.0.1 user=postgres dbname=postgres port=" + primary.port() + "'",
                "primary_slot_name=standby",
                "hot_standby_feedback=on",
                "sync_replication_slots=on");
        standby.start();
        return standby;
    }
}
