package io.trailgate.engine.apply;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.engine.Meter;
import io.trailgate.engine.Throttle;
import io.trailgate.engine.load.SchemaSteps;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a trail to a target, from the target's own checkpoint. Whole source transactions and the new checkpoint
 * commit together, which is what makes it exactly once.
 */
public final class Replicat {
    /** Large enough for netting and sorting to pay, small enough that a few batches fit the heap. */
    public static final int BATCH_BYTES =
            (int) Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** The name is for messages. */
    public record Options(String name, List<Mapping.Mapped> tables, Throttle throttle, int batchBytes) {}

    private final Trail trail;
    private final Claim claim;
    private final Options options;
    private final Meter meter;
    private final Lessons lessons = new Lessons();
    private final List<LoadMark> marks;
    private Csn applied;
    private long commitTimeMicros;

    /** Tables may have been loaded at different CSNs, and agree with each other only from the largest on. */
    private @Nullable Csn completeAt;

    public Replicat(Trail trail, Claim claim, Options options, Meter meter) {
        this.trail = trail;
        this.claim = claim;
        this.options = options;
        this.meter = meter;
        marks = claim.marks();
        applied = claim.checkpoint().csn();
        commitTimeMicros = claim.checkpoint().commitTimeMicros();
        completeAt =
                marks.stream().map(LoadMark::loadedAt).filter(Objects::nonNull).reduce(applied, Csn::max);
    }

    /** Runs until the signal is raised or something fails. */
    public void run(StopSignal stop) {
        try (Applier applier = claim.connect()) {
            while (!stop.isRaised()) {
                try (TrailReader reader = trail.openReader(applied, lessons.abandoned)) {
                    follow(reader, applier, stop);
                } catch (Lessons.Replay e) {
                    applier.rollback();
                }
            }
        }
    }

    private void follow(TrailReader reader, Applier applier, StopSignal stop) {
        requireSameSource(reader.header());
        Lanes lanes = new Lanes(reader.header(), options.tables(), applier, applied, marks);
        BatchApplier batches = new BatchApplier(options.name(), applier, lessons);
        arrived();
        BatchFeed feed = new BatchFeed(trail, reader, lanes, lessons, options.throttle(), options.batchBytes());
        StopSignal.Subscription relay = stop.onRaise(feed::stop);
        try (feed;
                relay) {
            Uncommitted work = new Uncommitted();
            while (applyNext(feed, batches, applier, work)) {
                // Each batch lives in its own call, so that none is held while the next is awaited.
            }
        }
    }

    private static final class Uncommitted {
        long changes;
        long commitTimeMicros;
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
            work.changes += batch.size();
            work.commitTimeMicros = batch.lastCommit().timeMicros();
        }
        Csn through = batch.through;
        feed.recycle(batch);
        if (through != null) {
            commitTimeMicros = work.changes > 0 ? work.commitTimeMicros : commitTimeMicros;
            CrashPoint.BEFORE_TARGET_COMMIT.reached();
            applier.commit(through, commitTimeMicros);
            CrashPoint.AFTER_TARGET_COMMIT.reached();
            applied = through;
            meter.applied(work.changes);
            work.changes = 0;
            arrived();
        }
        return true;
    }

    private void arrived() {
        if (completeAt != null && !completeAt.isAfter(applied)) {
            SchemaSteps.run(claim, SchemaStep.Phase.FINISH, 1, meter);
            completeAt = null;
            meter.completed();
        }
        meter.running(completeAt == null ? "applying" : "catching up with the load");
        meter.reached(applied);
    }

    private void requireSameSource(TrailHeader header) {
        if (!header.source().toString().equals(claim.checkpoint().source())) {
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
