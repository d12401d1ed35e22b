package io.trailgate.engine.capture;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.trail.TrailWriter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Writes a source's transactions into the trail, and decides when to sync: at once when idle, in groups when busy. */
final class TrailSink implements ChangeSink {
    private static final long GROUP_BYTES = 4 << 20;
    private static final long GROUP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final TrailWriter writer;
    private final long positionNanos;
    private final Runnable onStart;
    private final Consumer<Csn> onSync;
    private Csn progress;
    private long lastSync = System.nanoTime();

    TrailSink(TrailWriter writer, Duration positionInterval, Runnable onStart, Consumer<Csn> onSync) {
        this.writer = writer;
        this.positionNanos = positionInterval.toNanos();
        this.onStart = onStart;
        this.onSync = onSync;
        progress = writer.through();
    }

    @Override
    public void started(String resumeState) {
        if (!resumeState.equals(writer.resumeState())) {
            writer.resumeState(resumeState);
        }
        onStart.run();
    }

    @Override
    public void transaction(Commit commit, TransactionSpool changes) {
        if (commit.csn().isAfter(writer.through())) {
            writer.transaction(commit, changes);
        }
    }

    @Override
    public void progress(Csn through) {
        progress = progress.max(through);
    }

    @Override
    public Csn sync(Moment moment) {
        long since = System.nanoTime() - lastSync;
        if (moment != Moment.BUSY || since >= GROUP_NANOS || writer.unsyncedBytes() >= GROUP_BYTES) {
            if (progress.isAfter(writer.through()) && (moment == Moment.URGENT || since >= positionNanos)) {
                writer.position(progress);
            }
            if (writer.unsyncedBytes() > 0) {
                writer.sync();
                lastSync = System.nanoTime();
                onSync.accept(writer.durable());
            }
        }
        return writer.durable();
    }
}
