package io.trailgate.cli.apply;

import static org.awaitility.Awaitility.await;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Folders;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Connector;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.embedded.PostgresPrograms;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.apply.Replicat;
import io.trailgate.engine.capture.Extract;
import io.trailgate.engine.capture.Outlet;
import io.trailgate.mapping.Mapping;
import io.trailgate.testkit.TestDatabase;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A real source that an Extract captures into a trail, which Replicats then apply as a backlog. */
final class Feed implements AutoCloseable {
    static final String NAME = "trailgate_apply_test";

    private final Path folder = PostgresPrograms.scratchFolder("trailgate-apply-");
    private final Trail trail = new Trail(folder, "aa");
    private final Meter captured = new Meter(line -> {});
    private final StopSignal stop = new StopSignal();
    private final DatabaseUrl url;
    private final Source source;
    private final Background extract;

    Feed(TestDatabase database, boolean asText) {
        url = DatabaseUrl.parse(database.url());
        source = Connector.serving(url).openSource(url, new StopSignal());
        Source.Registration registration = source.register(NAME, TableSelection.ALL, line -> {});
        trail.create(
                "E",
                source.identity(),
                registration.start(),
                registration.resumeState(),
                registration.tables().stream()
                        .map(table -> asText ? table.asText() : table)
                        .toList());
        extract = new Background("extract", this::capture);
    }

    private void capture() {
        try (Source own = Connector.serving(url).openSource(url, new StopSignal());
                TrailWriter writer = trail.openWriter(1 << 20)) {
            List<TableDefinition> tables = writer.header().definitions();
            var request = new CaptureRequest(
                    NAME, TableSelection.ALL, tables, writer.through(), writer.resumeState(), folder);
            List<Outlet> outlets = List.of(new Outlet("aa", writer, tables, captured.statistics()));
            new Extract(own, request, outlets, new Extract.Options("E", Duration.ZERO, state -> {}), captured)
                    .run(stop);
        }
    }

    boolean binary() {
        return trail.header().definitions().stream().allMatch(TableDefinition::binary);
    }

    Csn now() {
        return source.markNow();
    }

    /** Makes the target a stream that starts where the trail does. */
    void attach(TestDatabase database, LoadMark... marks) {
        TrailHeader header = trail.header();
        try (Target target = open(database)) {
            target.createStream(
                    NAME,
                    new Checkpoint(
                            header.source().toString(), header.tables().get(0).after(), 0),
                    List.of(marks),
                    List.of());
        }
    }

    private static Target open(TestDatabase database) {
        DatabaseUrl to = DatabaseUrl.parse(database.url());
        return Connector.serving(to).openTarget(to, new StopSignal());
    }

    void applyTo(TestDatabase database, TableMap.Truncates truncates) {
        applyTo(database, truncates, new Watch(false), Replicat.BATCH_BYTES);
    }

    /** Runs a Replicat until the target holds all that the source has committed. Throws what stopped it. */
    void applyTo(TestDatabase database, TableMap.Truncates truncates, Watch watch, int batchBytes) {
        Csn end = now();
        awaitPosition(captured, end, extract);
        try (Target target = open(database)) {
            Mapping mapping =
                    new Mapping(List.of(new TableMap(TablePattern.ALL, TablePattern.ALL, truncates)), List.of());
            Replicat.Options options = new Replicat.Options(
                    "R",
                    tables -> mapping.map(tables, target.tableNames()),
                    Map::of,
                    new Throttle(Throttle.Rate.UNLIMITED),
                    batchBytes,
                    line -> {},
                    () -> {});
            Meter applied = new Meter(line -> {});
            StopSignal done = new StopSignal();
            Replicat replicat =
                    new Replicat(trail, watch.around(target.claim(NAME, "test", true)), null, options, applied);
            Background thread = new Background("replicat", () -> replicat.run(done));
            try {
                awaitPosition(applied, end, thread);
            } finally {
                done.raise();
            }
            thread.join();
        }
    }

    private static void awaitPosition(Meter meter, Csn csn, Background thread) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(60))
                .until(() -> thread.awaitEnd(Duration.ZERO)
                        || meter.position().filter(at -> !csn.isAfter(at)).isPresent());
        if (thread.awaitEnd(Duration.ZERO)) {
            thread.join();
        }
    }

    @Override
    public void close() {
        stop.raise();
        try (source) {
            extract.awaitEnd(Duration.ofSeconds(60));
            source.unregister(NAME, line -> {});
        } finally {
            Folders.delete(folder);
        }
    }
}
