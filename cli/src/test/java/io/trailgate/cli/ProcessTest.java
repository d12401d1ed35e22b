package io.trailgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Signals, and processes that meet in one home or on one target. */
class ProcessTest extends EndToEnd {
    @Test
    void signalStopsCleanlyUnderTraffic() throws IOException {
        Bank bank = later(new Bank(source));
        flowing(followInChild()).interrupt().done("Stopped at CSN", "The source keeps its log");
        assertThat(target.value("SELECT sum(balance) FROM app.account")).isEqualTo("0");
        status().done("EXT1 STOPPED", "REP1 STOPPED");
        bank.close();
        catchUp().done("Resuming");
        assertCopied();
    }

    @Test
    void signalDuringTheLoadIsNotTakenForCaughtUp() throws IOException {
        followInChild("--until-caught-up", "--max-rate", "10")
                .untilShown("Loading 3 tables")
                .interrupt()
                .ended(1, "Stopped");
        catchUp().done();
        assertCopied();
    }

    @Test
    void signalWhileSetUpWaitsForATransactionLeavesNothing() throws Exception {
        openTransaction("INSERT INTO app.account VALUES (0, 0)");
        followInChild()
                .untilShown("Waiting for the source's process")
                .interrupt()
                .ended(1, "Interrupted");
        assertNothingOfOursIsLeft();
    }

    @Test
    void secondProcessIsKeptOutOfTheHome() throws IOException {
        Running first = flowing(followInChild());
        catchUp().stoppedBy("HOME_IN_USE");
        first.until(() -> status().done("EXT1 RUNNING", "REP1 RUNNING, applying", "complete"));
        flowing(first);

        remove().done("Stopping the running process");
        first.end().done("another command has asked");
        assertNothingOfOursIsLeft();
        assertCopied();
    }

    @Test
    void copyOfTheHomeFencesTheReplicat() throws IOException {
        catchUp().done();
        Path original = home;
        copy(original, folder.resolve("copy"));
        Bank bank = later(new Bank(source));
        Running first = flowing(follow());

        home = folder.resolve("copy");
        Running second = follow();
        first.end().stoppedBy("FENCED");
        second.end().stoppedBy("LOG_LOST");

        bank.close();
        home = original;
        catchUp().done();
        assertCopied();
    }

    @Test
    void secondHomeMayNotWriteTheSameTables() {
        catchUp().done();
        home = folder.resolve("second");
        catchUp("--overwrite").stoppedBy("TABLE_TAKEN", "Removing by hand");
        assertCopied();
    }
}
