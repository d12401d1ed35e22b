package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trailgate.core.Background;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableSelection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** How {@link Source#reselect} changes a capture's tables. */
public abstract class ReselectionContract extends SourceContract {
    protected ReselectionContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void aCaptureCanStartWithNoTables() {
        Source.Registration empty = source.register(capture, application.selection("absent"), line -> {});
        assertThat(empty.tables()).isEmpty();
        application.commit("INSERT INTO item VALUES (1, 'before')");
        assertThat(changes(empty)).isEmpty();
        Source.Registration full = reselect(empty, application.selection());
        application.commit("INSERT INTO tally VALUES (1, 'a')", "DELETE FROM tally");
        assertThat(source.drift(request(full))).isEmpty();
        assertThat(changes(captured(full, empty.start())))
                .containsExactly(List.of("INSERT tally 1|a", "DELETE tally 1|a"));
    }

    @Test
    void tablesThatStayLoseNothingAndThoseThatGoAreLeftOut() {
        List<String> before = application.database.footprint();
        Source.Registration all = register();
        application.commit(
                "INSERT INTO tally VALUES (1, 'a')", "INSERT INTO item VALUES (1, 'a')", "DELETE FROM tally");
        application.commit("TRUNCATE TABLE tally");
        TableSelection item = application.selection("item");
        reselect(all, item);
        Source.Registration fewer = reselect(all, item);
        application.commit("INSERT INTO tally VALUES (2, 'b')", "UPDATE tally SET id = 3", "DELETE FROM item");
        assertThat(fewer.tables()).containsExactly(application.find(all.tables(), "item"));
        assertThat(changes(captured(fewer, all.start())))
                .containsExactly(List.of("INSERT item 1|a"), List.of("DELETE item 1"));
        assertThat(source.drift(request(fewer, item))).isEmpty();
        unregister();
        assertThat(application.database.footprint()).isEqualTo(before);
    }

    @Test
    void aNewTableStartsAfterTheTransactionsThatWereOpen() throws SQLException, InterruptedException {
        Source.Registration first = register();
        CompletableFuture<Source.Registration> second = new CompletableFuture<>();
        CountDownLatch waiting = new CountDownLatch(1);
        try (Connection early = application.begin()) {
            SampleDatabase.run(early, "INSERT INTO other VALUES (1, 'unseen')", "INSERT INTO item VALUES (1, 'a')");
            Background reselecting = new Background("reselect", () -> {
                try {
                    second.complete(source.reselect(request(first), application.selection("item", "other"), line -> {
                        if (line.startsWith("Waiting")) {
                            waiting.countDown();
                        }
                    }));
                } finally {
                    waiting.countDown();
                }
            });
            waiting.await();
            SampleDatabase.run(early, "INSERT INTO other VALUES (2, 'perhaps seen')");
            early.commit();
            reselecting.join();
        }
        application.commit("INSERT INTO other VALUES (3, 'whole')");
        List<Recording.Transaction> log = captured(second.join(), first.start());
        assertThat(log).hasSize(2);
        assertThat(log.get(0).changes()).contains("INSERT item 1|a");
        assertThat(second.join().start())
                .isGreaterThanOrEqualTo(log.get(0).commit().csn())
                .isLessThan(log.get(1).commit().csn());
        assertThat(log.get(1).changes()).containsExactly("INSERT other 3|whole");
    }

    @Test
    void aChangedOrDroppedTableStillShowsAsDrift() {
        Source.Registration first = register();
        application.commit("ALTER TABLE item ADD extra INTEGER");
        assertThat(source.drift(request(reselect(first, application.selection()))))
                .isPresent();
        application.commit("DROP TABLE item");
        assertThat(source.drift(request(reselect(first, application.selection()))))
                .isPresent();
    }

    @Test
    void aTableThatHasLeftCannotPassForOneThatStayed() {
        Source.Registration first = register();
        reselect(first, application.selection("item"));
        assertThatThrownBy(() -> reselect(first, application.selection())).hasMessageContaining("may lack changes");
    }

    private Source.Registration reselect(Source.Registration registered, TableSelection selection) {
        return source.reselect(request(registered), selection, line -> {});
    }

    private CaptureRequest request(Source.Registration registration, TableSelection selection) {
        CaptureRequest all = request(registration);
        return new CaptureRequest(capture, selection, all.tables(), all.after(), all.resumeState(), all.spoolFolder());
    }
}
