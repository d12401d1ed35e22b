package io.trailgate.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Ints;
import io.trailgate.core.OutageException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A running capture whose transactions are kept in memory. It fails if they break the order that a sink is promised. */
final class Recording implements ChangeSink, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** A transaction as delivered: its records, where each starts, and each in words. */
    record Transaction(Commit commit, Bytes records, Ints starts, List<String> changes) {}

    private final Spelling spelling;
    private final boolean acknowledges;
    private final StopSignal stop = new StopSignal();
    private final List<Transaction> transactions = new CopyOnWriteArrayList<>();
    private final Csn after;
    private final Background thread;
    private volatile Csn through;
    private volatile String resumeState;

    Recording(Fixture fixture, DatabaseUrl url, CaptureRequest request, boolean acknowledges) {
        this.acknowledges = acknowledges;
        spelling = new Spelling(fixture, request.tables());
        after = request.after();
        through = after;
        resumeState = request.resumeState();
        thread = new Background("capture", () -> capture(fixture.connector(), url, request));
    }

    private void capture(Connector connector, DatabaseUrl url, CaptureRequest request) {
        do {
            try (Source source = connector.openSource(url, new StopSignal())) {
                source.capture(request, this, stop);
                return;
            } catch (OutageException e) {
                // The server may not have noticed yet that the capture before this one has gone.
                if (!through.equals(after)) {
                    throw e;
                }
            }
        } while (!stop.await(Duration.ofMillis(50)));
    }

    /** All transactions so far, once the stream has reached the CSN. Throws what ended the capture. */
    List<Transaction> through(Csn csn) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .until(() -> !csn.isAfter(through) || thread.awaitEnd(Duration.ZERO));
        if (csn.isAfter(through)) {
            thread.join();
            throw new AssertionError("The capture ended by itself at " + through);
        }
        return List.copyOf(transactions);
    }

    Csn reached() {
        return through;
    }

    String resumeState() {
        return resumeState;
    }

    @Override
    public void started(String state) {
        resumeState = state;
    }

    @Override
    public void transaction(Commit commit, TransactionSpool changes) {
        assertThat(commit.csn())
                .as("a commit follows all that was delivered or promised")
                .isGreaterThan(through);
        Bytes records = new Bytes(256);
        changes.replay((data, at, length, endsRecord) -> records.put(data, at, length));
        Ints starts = new Ints();
        List<String> words = new ArrayList<>();
        for (int at = 0; at < records.size(); at += Change.FRAME + Bytes.intAt(records.array(), at + 1)) {
            starts.add(at);
            words.add(spelling.change(records.array(), at));
        }
        transactions.add(new Transaction(commit, records, starts, words));
        through = commit.csn();
    }

    @Override
    public void progress(Csn csn) {
        through = through.max(csn);
    }

    @Override
    public Csn sync(Moment moment) {
        return acknowledges ? through : after;
    }

    @Override
    public void close() {
        stop.raise();
        assertThat(thread.awaitEnd(PATIENCE))
                .as("the capture ends at its signal")
                .isTrue();
    }
}
