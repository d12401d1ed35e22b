package io.trailgate.engine.load;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.RowSink;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.Workers;
import io.trailgate.engine.capture.Extract;
import io.trailgate.trail.TrailHeader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Brings every table that is still marked as loading to the CSN of one snapshot, and builds what apply needs. Run again
 * after a crash, it leaves finished tables alone and reads the others from a new snapshot.
 */
public final class InitialLoad {
    private static final int ROWS_PER_TALLY = 4096;
    private static final int BYTES_PER_TALLY = 1 << 20;

    private record Task(int route, Snapshot.Chunk chunk) {}

    private final Claim claim;
    private final int jobs;
    private final Throttle throttle;
    private final Meter meter;
    private final StopSignal stop;

    public InitialLoad(Claim claim, int jobs, Throttle throttle, Meter meter, StopSignal stop) {
        this.claim = claim;
        this.jobs = jobs;
        this.throttle = throttle;
        this.meter = meter;
        this.stop = stop;
    }

    /** The source is opened only if there are rows to load. */
    public void run(TrailHeader trail, TableSelection selection, Supplier<Source> openSource) {
        SchemaSteps.run(claim, SchemaStep.Phase.TABLES, jobs, meter);
        List<LoadMark> loading = claim.marks().stream()
                .filter(mark -> mark.loadedAt() == null && mark.stream().equals(claim.stream()))
                .toList();
        if (!loading.isEmpty()) {
            meter.running("taking a snapshot");
            try (Source source = openSource.get()) {
                Extract.requireSameSource(source, trail);
                List<Route> routes = routes(loading, trail.definitions(), source.tables(selection));
                try (Snapshot snapshot = source.snapshotForLoad(
                        routes.stream().map(Route::source).toList(), meter::report)) {
                    copy(snapshot, routes);
                } finally {
                    meter.loadEnded();
                }
            }
        }
        SchemaSteps.run(claim, SchemaStep.Phase.INDEXES, jobs, meter);
        SchemaSteps.run(claim, SchemaStep.Phase.KEYS, jobs, meter);
        SchemaSteps.run(claim, SchemaStep.Phase.STATISTICS, jobs, meter);
    }

    /** A stream has one encoding for all its tables, but a load can read each in its own fastest. */
    private static List<Route> routes(
            List<LoadMark> marks, List<TableDefinition> captured, List<TableDefinition> live) {
        Map<TableName, TableDefinition> asCaptured = new HashMap<>();
        captured.forEach(table -> asCaptured.put(table.name(), table));
        Map<Long, TableDefinition> asLive = new HashMap<>();
        live.forEach(table -> asLive.put(table.id(), table));
        List<Route> routes = new ArrayList<>();
        for (LoadMark mark : marks) {
            TableDefinition then = asCaptured.get(mark.source());
            TableDefinition now = then == null ? null : asLive.get(then.id());
            if (then == null
                    || now == null
                    || !now.asText().columns().equals(then.asText().columns())) {
                throw Problem.definitionChanged(mark.source(), "was changed before it could be loaded")
                        .stop();
            }
            routes.add(new Route(now, mark.target()));
        }
        return routes;
    }

    private void copy(Snapshot snapshot, List<Route> routes) {
        long began = System.nanoTime();
        Map<TableName, AtomicInteger> chunksLeft = new HashMap<>();
        List<Task> tasks = new ArrayList<>();
        try (Applier applier = claim.connect()) {
            List<TableWriter> writers = applier.writers(routes);
            for (int i = 0; i < routes.size(); i++) {
                for (Snapshot.Chunk chunk : snapshot.split(writers.get(i).loadForm(), jobs)) {
                    tasks.add(new Task(i, chunk));
                    chunksLeft
                            .computeIfAbsent(routes.get(i).target(), target -> new AtomicInteger())
                            .incrementAndGet();
                }
            }
            applier.empty(chunksLeft.keySet());
            applier.commit();
        } catch (RowsRejected e) {
            throw rejected("Emptying the target's tables", e);
        }
        meter.report("Loading " + Units.count(chunksLeft.size(), "table") + " as of CSN " + snapshot.csn() + ".");
        meter.running("loading");
        meter.loadStarted(
                tasks.stream().mapToLong(task -> task.chunk().estimatedRows()).sum());
        Workers.share("load", jobs, tasks, next -> {
            try (Snapshot.Reader reader = snapshot.openReader();
                    Applier applier = claim.connect()) {
                List<TableWriter> writers = applier.writers(routes);
                for (var task = next.get(); task.isPresent(); task = next.get()) {
                    TableWriter writer = writers.get(task.get().route());
                    TableName target = writer.route().target();
                    copy(reader, task.get().chunk(), writer);
                    applier.commit();
                    CrashPoint.AFTER_LOAD_CHUNK.reached();
                    if (requireNonNull(chunksLeft.get(target)).decrementAndGet() == 0) {
                        applier.saveMarks(routes.stream()
                                .filter(route -> route.target().equals(target))
                                .map(route ->
                                        new LoadMark(route.source().name(), target, "", snapshot.csn(), claim.stream()))
                                .toList());
                        applier.commit();
                        CrashPoint.AFTER_TABLE_LOADED.reached();
                    }
                }
            }
        });
        meter.report("Loaded " + Units.count(meter.loadedRows(), "row") + " in "
                + Units.time(Duration.ofNanos(System.nanoTime() - began)) + ".");
    }

    private void copy(Snapshot.Reader reader, Snapshot.Chunk chunk, TableWriter writer) {
        try {
            TableWriter.Load load = writer.load();
            Tally tally = new Tally(load);
            reader.read(chunk, tally);
            load.finish();
            tally.settle();
        } catch (RowsRejected e) {
            throw rejected("Loading " + writer.route().target(), e);
        }
    }

    private static ProblemException rejected(String work, RowsRejected e) {
        return new Problem(
                        "LOAD_REJECTED",
                        work + " failed: " + e.getMessage(),
                        "Change the target's table so that it takes the source's rows, then run the command again.")
                .stop(e);
    }

    /** Counts rows on their way, in lots, so that the threads seldom meet. */
    private final class Tally implements RowSink {
        private final RowSink target;
        private final int lot = throttle.limits() ? 16 : ROWS_PER_TALLY;
        private int rows;
        private long bytes;

        Tally(RowSink target) {
            this.target = target;
        }

        @Override
        public void row(byte[] data, int row, int length) {
            target.row(data, row, length);
            bytes += length;
            if (++rows == lot || bytes >= BYTES_PER_TALLY) {
                settle();
            }
        }

        void settle() {
            meter.loaded(rows);
            stop.await(throttle.charge(rows, bytes));
            rows = 0;
            bytes = 0;
        }
    }
}
