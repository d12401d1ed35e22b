package io.trailgate.testkit.contract;

import io.trailgate.core.Csn;
import io.trailgate.core.Folders;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.RowSink;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a source of its own, with the contract's tables. */
@Timeout(120)
abstract class SourceContract {
    final Fixture fixture;
    final SampleDatabase application;
    final Source source;
    final String capture = "trailgate_" + Long.toHexString(new Random().nextLong());
    private final Path spool = Folders.create(Path.of(System.getProperty("java.io.tmpdir"), capture));

    SourceContract(Fixture fixture) {
        this.fixture = fixture;
        application = new SampleDatabase(fixture, fixture.newSource());
        source = fixture.connector().openSource(application.database.url(), new StopSignal());
    }

    @AfterEach
    void closeSource() {
        try (source) {
            unregister();
        } finally {
            Folders.delete(spool);
        }
    }

    Source.Registration register() {
        return source.register(capture, application.selection(), line -> {});
    }

    void unregister() {
        source.unregister(capture, line -> {});
    }

    Snapshot snapshotForLoad(List<TableDefinition> tables) {
        return source.snapshotForLoad(tables, line -> {});
    }

    CaptureRequest request(Source.Registration registration) {
        return request(registration, registration.start(), registration.resumeState());
    }

    CaptureRequest request(Source.Registration registration, Csn after, String resumeState) {
        return new CaptureRequest(capture, application.selection(), registration.tables(), after, resumeState, spool);
    }

    Recording record(CaptureRequest request, boolean acknowledges) {
        return new Recording(fixture, application.database.url(), request, acknowledges);
    }

    /** Everything committed between the CSN and now. The source is told of no progress. */
    List<Recording.Transaction> captured(Source.Registration registration, Csn after) {
        try (Recording recording = record(request(registration, after, registration.resumeState()), false)) {
            return recording.through(source.markNow());
        }
    }

    List<List<String>> changes(Source.Registration registration) {
        return changes(captured(registration, registration.start()));
    }

    static List<List<String>> changes(List<Recording.Transaction> transactions) {
        return transactions.stream().map(Recording.Transaction::changes).toList();
    }

    static void read(Snapshot snapshot, TableDefinition table, String restriction, RowSink rows) {
        for (Snapshot.Chunk chunk : snapshot.split(table, 3)) {
            try (Snapshot.Reader reader = snapshot.openReader()) {
                reader.read(chunk.restricted(restriction), rows);
            }
        }
    }
}
