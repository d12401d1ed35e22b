package io.trailgate.engine.capture;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.engine.Meter;
import io.trailgate.trail.TrailWriter;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes a source's transactions into trails, and decides when to sync: at once when idle, in groups when busy. */
final class TrailSink implements ChangeSink {
    private static final long GROUP_BYTES = 4 << 20;
    private static final long GROUP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** What the Extract hears from the capturing thread. */
    interface Listener {
        void started(String resumeState);

        /** All trails are durable that far. */
        void synced(Csn durable);
    }

    /** Work on each trail's writer, which is due between transactions once the capture has come that far. */
    record Errand(Csn due, Consumer<TrailWriter> work) {}

    private final List<Outlet> outlets;
    private final long positionNanos;
    private final Queue<Errand> errands;
    private final Meter meter;
    private final Listener listener;
    private Csn progress;
    private Csn durable;
    private long lastSync = System.nanoTime();
    private long lastCommitMicros;
    private boolean unsynced;

    TrailSink(List<Outlet> outlets, Duration positionInterval, Queue<Errand> errands, Meter meter, Listener listener) {
        this.outlets = outlets;
        this.positionNanos = positionInterval.toNanos();
        this.errands = errands;
        this.meter = meter;
        this.listener = listener;
        progress = least(outlets, TrailWriter::through);
        durable = least(outlets, TrailWriter::durable);
    }

    static Csn least(List<Outlet> outlets, Function<TrailWriter, Csn> position) {
        Csn least = position.apply(outlets.get(0).writer);
        for (Outlet outlet : outlets) {
            least = least.min(position.apply(outlet.writer));
        }
        return least;
    }

    @Override
    public void started(String resumeState) {
        listener.started(resumeState);
        for (Outlet outlet : outlets) {
            if (!resumeState.equals(outlet.writer.resumeState())) {
                outlet.writer.resumeState(resumeState);
            }
        }
    }

    @Override
    public void transaction(Commit commit, TransactionSpool changes) {
        boolean written = false;
        for (Outlet outlet : outlets) {
            written |= outlet.write(commit, changes);
        }
        progress(commit.csn());
        if (written) {
            lastCommitMicros = commit.timeMicros();
            if (!unsynced) {
                unsynced = true;
                meter.applying(lastCommitMicros);
            }
        }
    }

    @Override
    public void progress(Csn through) {
        progress = progress.max(through);
    }

    @Override
    public Csn sync(Moment moment) {
        for (Errand next = errands.peek(); next != null && !next.due().isAfter(progress); next = errands.peek()) {
            Errand errand = errands.remove();
            outlets.forEach(outlet -> errand.work().accept(outlet.writer));
        }
        long since = System.nanoTime() - lastSync;
        long waiting = 0;
        for (Outlet outlet : outlets) {
            waiting += outlet.writer.unsyncedBytes();
        }
        boolean due = moment != Moment.BUSY || since >= GROUP_NANOS || waiting >= GROUP_BYTES;
        // One idle trail must not keep the source from being acknowledged for a busy one.
        boolean extend = moment == Moment.URGENT || since >= positionNanos || (waiting > 0 && outlets.size() > 1);
        if (due && (waiting > 0 || unsynced || (extend && progress.isAfter(durable)))) {
            syncAll(extend);
        }
        return durable;
    }

    private void syncAll(boolean extend) {
        long changes = 0;
        for (Outlet outlet : outlets) {
            if (extend && progress.isAfter(outlet.writer.through())) {
                outlet.writer.position(progress);
            }
            outlet.writer.sync();
            changes += outlet.takeCount();
        }
        lastSync = System.nanoTime();
        unsynced = false;
        durable = least(outlets, TrailWriter::durable);
        meter.applied(changes);
        meter.lastRecord(lastCommitMicros);
        meter.reached(durable);
        listener.synced(durable);
    }
}
