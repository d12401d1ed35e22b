package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Folders;
import io.trailgate.embedded.EmbeddedPostgres;
import io.trailgate.testkit.TestDatabase;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever would leave a gap is a stop, which repeats until its remedy is followed. */
class GapTest extends EndToEnd {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LOG_LOST | is missing | SELECT pg_drop_replication_slot('$')
            LOG_LOST | has moved on | SELECT pg_replication_slot_advance('$', pg_current_wal_lsn())
            LOG_LOST | has moved on | SELECT pg_drop_replication_slot('$'), pg_create_logical_replication_slot('$', 'pgoutput')
            PUBLICATION_CHANGED | altered | ALTER PUBLICATION $ SET (publish = 'insert')
            PUBLICATION_CHANGED | altered | ALTER PUBLICATION $ DROP TABLE app.ledger; ALTER PUBLICATION $ ADD TABLE app.ledger
            DEFINITION_CHANGED | app.ledger was dropped | DROP TABLE app.ledger; CREATE TABLE app.ledger (account int, amount int)
            DEFINITION_CHANGED | rows rewritten | ALTER TABLE app.ledger ALTER amount TYPE int USING amount + 1
            """)
    void damageWhileStopped(String code, String cause, String damage) {
        catchUp().done();
        awaitSlotReleased();
        Map<String, String> before = target.digest("app");
        source.execute(Bank.TRANSFER, damage.replace("$", slot()), Bank.TRANSFER);

        catchUp().stoppedBy(code, cause, "trailgate remove");
        catchUp().stoppedBy(code);
        status().done("EXT1 ABENDED", code);
        assertThat(target.digest("app")).isEqualTo(before);
        if (!damage.contains("CREATE TABLE")) {
            assertStartingOverWorks();
        }
    }

    @Test
    void publicationDroppedWhileRunning() {
        Running running = flowing(follow());
        source.execute("DROP PUBLICATION " + slot(), Bank.TRANSFER);
        running.end().stoppedBy("PUBLICATION_CHANGED");
        assertStartingOverWorks();
    }

    @Test
    void changedColumnsStopAfterAllThatCameBefore() {
        catchUp().done();
        source.execute(Bank.TRANSFER);
        Map<String, String> before = source.digest("app");
        source.execute("ALTER TABLE app.account ADD owner text", Bank.TRANSFER);

        catchUp().stoppedBy("DEFINITION_CHANGED", "Stopped before CSN", "app.account", "new: owner");

        assertThat(target.digest("app")).isEqualTo(before);
        target.execute("ALTER TABLE app.account ADD owner text");
        assertStartingOverWorks();
    }

    @Test
    void changedColumnsOfAnIdleTableAreNoticed() {
        Running running = flowing(follow());
        source.execute("ALTER TABLE app.ledger ADD fee int DEFAULT 1");
        running.end().stoppedBy("DEFINITION_CHANGED", "app.ledger", "new: fee");
    }

    @Test
    void newTableStopsUntilItIsExcluded() {
        catchUp().done();
        source.execute("CREATE TABLE public.later (id int)", Bank.TRANSFER);
        catchUp().stoppedBy("NEW_TABLE", "public.later", "--exclude");
        catchUp("--exclude", "public.later").done();
        source.execute(Bank.TRANSFER);
        catchUp().done();
        assertCopied();
    }

    @Test
    void slotInvalidatedByTheServer() {
        sourceOn(ownServer("max_slot_wal_keep_size=1MB"));
        catchUp().done();
        awaitSlotReleased();
        for (int i = 0; i < 3; i++) {
            source.execute(Bank.TRANSFER, "SELECT pg_switch_wal()", "CHECKPOINT");
        }
        status().done("is lost");
        catchUp().stoppedBy("LOG_LOST", "max_slot_wal_keep_size");
        source.execute("ALTER SYSTEM SET max_slot_wal_keep_size = -1", "SELECT pg_reload_conf()");
        assertStartingOverWorks();
    }

    @Test
    void anotherClusterAtTheSameAddress() {
        sourceOn(ownServer());
        catchUp().done();
        String sequence = "SELECT last_value FROM app.transfer_id_seq";
        String before = target.value(sequence) + target.digest("app");
        source.server().stop();
        Running running = follow().untilShown("EXT1 is waiting");
        EmbeddedPostgres other = ownServer();
        new TestDatabase(other, "postgres").execute("CREATE DATABASE " + source.name());
        new TestDatabase(other, source.name()).execute(Bank.SCHEMA, "SELECT setval('app.transfer_id_seq', 999999)");
        other.stop();
        other.configure("port=" + source.server().port());
        other.start();

        running.end().stoppedBy("OTHER_SOURCE");
        follow().end().stoppedBy("OTHER_SOURCE");

        assertThat(target.value(sequence) + target.digest("app")).isEqualTo(before);
        remove().stoppedBy("NOT_REMOVED", "--force");
        remove("--force").done();
        assertNothingOfOursIsLeft();
    }

    @Test
    void sourceRestoredToAnEarlierTime() throws IOException {
        EmbeddedPostgres server = ownServer();
        sourceOn(server);
        catchUp().done();
        server.stop();
        copy(server.data(), folder.resolve("backup"));
        server.start();
        source.execute("INSERT INTO app.ledger SELECT 1, n FROM generate_series(1, 10000) n");
        catchUp().done();
        server.stop();
        copy(folder.resolve("backup"), server.data());
        server.start();

        catchUp().stoppedBy("SOURCE_DIVERGED");
        assertStartingOverWorks();
    }

    @Test
    void lostTrailAndLostCheckpoint() {
        catchUp().done();
        target.execute("DELETE FROM trailgate.checkpoint");
        catchUp().stoppedBy("NO_CHECKPOINT");
        Folders.delete(home.resolve("trails"));
        catchUp().stoppedBy("TRAIL_GAP");
        assertStartingOverWorks();
    }
}
