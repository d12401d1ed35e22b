package io.trailgate.engine.apply;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.Units;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.load.SchemaSteps;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies a trail to a target, from the target's own checkpoint. Whole source transactions and the new checkpoint
 * commit together, which is what makes it exactly once.
 */
public final class Replicat {
    /** Large enough for netting and sorting to pay, small enough that a few batches fit the heap. */
    public static final int BATCH_BYTES =
            (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

    /**
     * How to apply.
     *
     * @param name for messages
     * @param mapping where the tables of a trail file go
     * @param loads the source tables for which a load is at hand, each with the name of its trail
     * @param discards takes a line for each change that is left out
     * @param onStart runs once the starting point is durable and the tables are ready
     */
    public record Options(
            String name,
            Function<List<TableDefinition>, List<Mapping.Mapped>> mapping,
            Supplier<Map<TableName, String>> loads,
            Throttle throttle,
            int batchBytes,
            Consumer<String> discards,
            Runnable onStart) {}

    private final Trail trail;
    private final Claim claim;
    private final Options options;
    private final Meter meter;
    private final Lessons lessons = new Lessons();
    private @Nullable Start start;
    private Csn applied;
    private long commitTimeMicros;
    /** From here on the target shows states that the source had. */
    private @Nullable Csn completeAt;

    private @Nullable LoadTenure load;

    /** With no start, it goes on from its checkpoint. */
    public Replicat(Trail trail, Claim claim, @Nullable Start start, Options options, Meter meter) {
        this.trail = trail;
        this.claim = claim;
        this.start = start;
        this.options = options;
        this.meter = meter;
        applied = claim.checkpoint().csn();
        commitTimeMicros = claim.checkpoint().commitTimeMicros();
    }

    /** The checkpoint of a new stream. Where it begins is settled at its first run, by the marks of its tables. */
    public static Checkpoint firstCheckpoint(TrailHeader trail) {
        return new Checkpoint(
                trail.source().toString(),
                Tenure.NOT_BEGUN,
                0,
                trail.load() ? trail.trailId().toString() : "");
    }

    /** Runs until the signal is raised or something fails. */
    public void run(StopSignal stop) {
        try (Applier applier = claim.connect()) {
            while (!stop.isRaised()) {
                try {
                    attempt(applier, stop);
                } catch (Lessons.Replay e) {
                    applier.rollback();
                }
            }
        }
    }

    private void attempt(Applier applier, StopSignal stop) {
        TrailHeader header = TrailSearch.headerAt(
                trail, start == null ? applied : start.repeat() ? start.after() : applied.max(start.after()));
        requireSameSource(header);
        List<Mapping.Mapped> tables = options.mapping().apply(header.definitions());
        List<TableWriter> writers =
                applier.writers(tables.stream().map(Mapping.Mapped::route).toList());
        Function<Route, @Nullable Csn> skipped = route -> null;
        if (header.load()) {
            takeForLoad(applier, header, tables);
        } else {
            skipped = take(applier, header, tables)::skipped;
        }
        Lanes lanes = new Lanes(header, tables, writers, skipped, meter.statistics());
        try (TrailReader reader = trail.openReader(applied, lessons.abandoned)) {
            // Taking the tables may have moved the checkpoint into a file that has others.
            if (reader.header().tables().equals(header.tables())) {
                meter.readTo(reader.location());
                follow(reader, lanes, applier, stop);
            }
        }
    }

    private Tenure take(Applier applier, TrailHeader header, List<Mapping.Mapped> tables) {
        applier.lockMarks();
        Tenure tenure = new Tenure(claim, applier, header, tables, applied, start);
        tenure.awaitLoads(options.loads());
        List<LoadMark> marks = tenure.changedMarks();
        if (!marks.isEmpty() || !tenure.resume().equals(applied)) {
            trail.openReader(tenure.resume(), Set.of()).close(); // refuses a gap before anything is stored
            applier.saveMarks(marks);
            applier.commit(tenure.resume(), commitTimeMicros);
            if (!tenure.resume().equals(applied)) {
                meter.report("Applying from after CSN " + tenure.resume() + ".");
            }
            applied = tenure.resume();
            tenure.remarks().forEach(meter::report);
        } else {
            applier.rollback();
        }
        start = null;
        completeAt = tenure.completeAt();
        return tenure;
    }

    private void takeForLoad(Applier applier, TrailHeader header, List<Mapping.Mapped> tables) {
        if (start != null) {
            throw new Problem(
                            "BAD_POSITION",
                            "Trail " + trail.name() + " holds a load, which is applied whole.",
                            "Take its position back with ALTER REPLICAT " + options.name() + ", EXTSEQNO 0, EXTRBA 0.")
                    .stop();
        }

        LoadTenure tenure = new LoadTenure(claim, header, tables);
        if (applied.equals(Tenure.NOT_BEGUN)) {
            tenure.begin(applier);
        } else if (!applied.equals(TrailHeader.LOAD_END)) {
            tenure.requireSameTables();
        }
        load = tenure;
        completeAt = TrailHeader.LOAD_END;
    }

    private void follow(TrailReader reader, Lanes lanes, Applier applier, StopSignal stop) {
        Uncommitted work = new Uncommitted(lanes.all().size());
        BatchApplier batches =
                new BatchApplier(options.name(), applier, lessons, new Collisions(applier, work, options.discards()));
        meter.reached(applied);
        options.onStart().run();
        arrived();
        BatchFeed feed = new BatchFeed(trail, reader, lanes, lessons, options.throttle(), options.batchBytes());
        StopSignal.Subscription relay = stop.onRaise(feed::stop);
        try (feed;
                relay) {
            while (applyNext(feed, batches, applier, work)) {
                // Each batch lives in its own call, so that none is held while the next is awaited.
            }
        }
    }

    private boolean applyNext(BatchFeed feed, BatchApplier batches, Applier applier, Uncommitted work) {
        Batch batch = feed.take();
        if (batch == null) {
            return false;
        }
        if (batch.size() > 0) {
            if (work.changes == 0) {
                meter.applying(batch.commitOf(0).timeMicros());
            }
            batches.apply(batch);
            work.add(batch);
            meter.uncommitted(work.changes);
        }
        feed.recycle(batch);
        if (batch.heartbeat != null) {
            applier.heartbeat(options.name(), batch.heartbeat);
            meter.heartbeatArrived(batch.heartbeat);
        }
        if (batch.through != null) {
            commit(applier, batch.through, work);
            meter.readTo(batch.location);
            arrived();
        }
        return true;
    }

    private void commit(Applier applier, Csn through, Uncommitted work) {
        commitTimeMicros = work.changes > 0 ? work.commitTimeMicros : commitTimeMicros;
        if (load != null && through.equals(TrailHeader.LOAD_END)) {
            load.end(applier);
        }
        CrashPoint.BEFORE_TARGET_COMMIT.reached();
        applier.commit(through, commitTimeMicros);
        CrashPoint.AFTER_TARGET_COMMIT.reached();
        applied = through;
        meter.applied(work.changes);
        meter.uncommitted(0);
        work.committed();
    }

    private void arrived() {
        if (completeAt != null && !completeAt.isAfter(applied)) {
            SchemaSteps.run(claim, SchemaStep.Phase.FINISH, 1, meter);
            completeAt = null;
            if (load != null) {
                meter.report("The load is complete. " + Units.count(meter.changes(), "row") + " arrived in this run.");
            }
            meter.completed();
        }
        if (load != null) {
            meter.running(
                    completeAt == null
                            ? "load complete"
                            : "loading, " + Units.count(meter.changes(), "row") + " in this run");
        } else {
            meter.running(completeAt == null ? "applying" : "catching up with the load");
        }
        meter.lastRecord(commitTimeMicros);
        meter.reached(applied);
    }

    private void requireSameSource(TrailHeader header) {
        Checkpoint expected = firstCheckpoint(header);
        if (!expected.load().equals(claim.checkpoint().load())) {
            throw new OutageException(
                    new Problem("TRAIL_AWAITED", "Trail " + trail.name() + " was replaced.", "Wait."), null);
        }
        if (!expected.source().equals(claim.checkpoint().source())) {
            throw new Problem(
                            "OTHER_SOURCE",
                            "Trail " + trail.name() + " comes from " + header.source() + ", but Replicat "
                                    + options.name() + " has applied "
                                    + claim.checkpoint().source() + ".",
                            "Put the original trail back. Otherwise: " + Problem.START_OVER)
                    .stop();
        }
    }
}
