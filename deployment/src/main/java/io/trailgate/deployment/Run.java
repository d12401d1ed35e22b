package io.trailgate.deployment;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.Folders;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.deployment.home.Home;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.apply.Replicat;
import io.trailgate.engine.capture.Extract;
import io.trailgate.engine.load.InitialLoad;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a home's Extract and Replicat until they are told to stop, one abends, or the target has caught up. */
final class Run {
    private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();

    /** A script that waits for the end must hear of a database that stays away. */
    private static final Duration PATIENCE_OF_A_SCRIPT = Duration.ofMinutes(10);

    private final Home home;
    private final Pipeline pipeline;
    private final Databases databases;
    private final RunOptions options;
    private final Observer observer;
    private final Trail trail;
    private final Throttle throttle;
    private final Supervisor extract;
    private final Supervisor replicat;
    private final String owner = ProcessHandle.current().pid() + "-"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    private final Set<String> sequenceWarnings = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Csn goal;
    private boolean claimed;
    private boolean writerClosed;

    Run(Home home, Pipeline pipeline, Databases databases, RunOptions options, Observer observer) {
        this.home = home;
        this.pipeline = pipeline;
        this.databases = databases;
        this.options = options;
        this.observer = observer;
        trail = home.trail(pipeline.extract().trail());
        throttle = new Throttle(options.maxRate());
        extract = new Supervisor(pipeline.extract(), new Report(home.reportFile(pipeline.extract()), observer));
        replicat = new Supervisor(pipeline.replicat(), new Report(home.reportFile(pipeline.replicat()), observer));
    }

    /** Returns whether the target caught up. Throws what made a group abend. */
    boolean run(StopSignal stop) {
        Folders.list(home.spoolFolder()).forEach(Folders::delete);
        TrailWriter writer = trail.openWriter(options.trailFileBytes());
        List<TableDefinition> tables = writer.header().definitions();
        extract.meter().reached(writer.durable());
        Duration patience = options.untilCaughtUp() ? PATIENCE_OF_A_SCRIPT : FOR_EVER;
        extract.start(patience, signal -> capture(writer, signal));
        replicat.start(patience, signal -> apply(tables, signal));
        boolean caughtUp;
        try {
            caughtUp = watch(writer, tables, stop);
        } finally {
            extract.stop();
            replicat.stop();
            replicat.awaitEnd(Duration.ofSeconds(5));
            if (extract.awaitEnd(Duration.ofSeconds(5))) {
                close(writer);
            }
        }
        status().write(home.statusFile());
        observer.progress(status());
        List<Problem> problems = Stream.of(extract, replicat)
                .flatMap(group -> group.failure().stream())
                .flatMap(failure -> failure.problems().stream())
                .toList();
        if (!problems.isEmpty()) {
            throw new ProblemException(problems, null);
        }
        if (caughtUp) {
            copySequences(tables, stop);
        }
        purge();
        return caughtUp;
    }

    private boolean watch(TrailWriter writer, List<TableDefinition> tables, StopSignal stop) {
        Chore show = new Chore(Duration.ofMillis(200), () -> observer.progress(status()));
        Chore publish = new Chore(Duration.ofSeconds(1), () -> status().write(home.statusFile()));
        Chore purge = new Chore(Duration.ofSeconds(10), this::purge);
        Chore sequences = new Chore(Duration.ofMinutes(1), () -> copySequencesAside(tables, stop));
        while (!stop.await(Duration.ofMillis(options.untilCaughtUp() ? 10 : 200))) {
            if (replicat.meter().complete() && applied(goal)) {
                return true;
            }
            if (replicat.state() == Status.State.ABENDED || captureEnded(writer)) {
                return false;
            }
            if (Files.exists(home.stopRequest())) {
                observer.line("Stopping, as another command has asked.");
                return false;
            }
            List.of(show, publish, purge).forEach(Chore::runIfDue);
            if (replicat.meter().complete() && !options.untilCaughtUp()) {
                sequences.runIfDue();
            }
        }
        return false;
    }

    /** What an Extract captured before it abended is still delivered, unless the target is away or being loaded. */
    private boolean captureEnded(TrailWriter writer) {
        if (extract.state() != Status.State.ABENDED) {
            return false;
        }
        close(writer);
        return replicat.state() != Status.State.RUNNING || replicat.meter().loading() || applied(writer.durable());
    }

    /** Syncs the last transactions, which the Replicat cannot see until then. */
    private void close(TrailWriter writer) {
        if (!writerClosed) {
            writerClosed = true;
            writer.close();
            extract.meter().reached(writer.durable());
        }
    }

    private boolean applied(@Nullable Csn csn) {
        return csn != null
                && replicat.meter().position().filter(at -> !csn.isAfter(at)).isPresent();
    }

    private void capture(TrailWriter writer, StopSignal stop) {
        try (Source source = databases.source(pipeline.source(), stop)) {
            extract.connected();
            Extract.requireSameSource(source, writer.header());
            if (options.untilCaughtUp() && goal == null) {
                goal = source.markNow();
            }
            var how = new Extract.Options(
                    pipeline.extract().databaseName(),
                    pipeline.extractSettings().tables(),
                    home.spoolFolder(),
                    options.untilCaughtUp() ? Duration.ZERO : Duration.ofSeconds(1));
            new Extract(source, writer, how, extract.meter()).run(stop);
        }
    }

    private void apply(List<TableDefinition> tables, StopSignal stop) {
        try (Target target = databases.target(pipeline.target(), stop)) {
            Claim claim = target.claim(pipeline.replicat().databaseName(), owner, !claimed);
            claimed = true;
            replicat.connected();
            TrailHeader header = trail.header();
            new InitialLoad(claim, options.jobs(), throttle, replicat.meter(), stop)
                    .run(header, pipeline.extractSettings().tables(), () -> databases.source(pipeline.source(), stop));
            var how = new Replicat.Options(
                    pipeline.replicat().name(),
                    pipeline.mapping().map(tables, target.tableNames()),
                    throttle,
                    options.batchBytes());
            new Replicat(trail, claim, how, replicat.meter()).run(stop);
        }
    }

    /** Sequences are not in the log. */
    private void copySequences(List<TableDefinition> tables, StopSignal stop) {
        try (Source source = databases.source(pipeline.source(), stop);
                Target target = databases.target(pipeline.target(), stop)) {
            // These are new connections, and the address may have passed to another database.
            Extract.requireSameSource(source, trail.header());
            List<Route> routes = pipeline.mapping().routes(tables, target.tableNames());
            target.copySequences(source, routes, Mapping.schemaRenames(routes), this::warnOfSequences);
        }
    }

    private void copySequencesAside(List<TableDefinition> tables, StopSignal stop) {
        Background.detach("sequences", () -> {
            try {
                copySequences(tables, stop);
            } catch (ProblemException e) {
                if (!(e instanceof OutageException)) {
                    warnOfSequences("Sequences were not copied. " + e.problem().what());
                }
            }
        });
    }

    private void warnOfSequences(String warning) {
        if (sequenceWarnings.add(warning)) {
            replicat.meter().report("Warning: " + warning);
        }
    }

    private void purge() {
        replicat.meter()
                .position()
                .ifPresent(applied -> trail.purge(applied, Instant.now().minus(options.trailRetention())));
    }

    private Status status() {
        Meter meter = replicat.meter();
        return new Status(
                extract.status(),
                replicat.status(),
                new Status.Progress(
                        meter.loading(),
                        meter.complete(),
                        meter.loadedRows(),
                        meter.expectedRows(),
                        meter.changes(),
                        meter.lag()));
    }

    /** Work that is due at once, and then at an interval. */
    private static final class Chore {
        private final Duration interval;
        private final Runnable work;
        private long due = System.nanoTime();

        Chore(Duration interval, Runnable work) {
            this.interval = interval;
            this.work = work;
        }

        void runIfDue() {
            if (System.nanoTime() - due >= 0) {
                work.run();
                due = System.nanoTime() + interval.toNanos();
            }
        }
    }
}
