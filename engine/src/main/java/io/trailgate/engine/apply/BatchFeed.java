package io.trailgate.engine.apply;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.Commit;
import io.trailgate.core.OutageException;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.engine.Throttle;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailReader;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the trail and plans the next batch while the last one is being applied. A batch takes whatever is waiting, up
 * to a budget, and goes as soon as the target is free: a backlog is applied in large sets, an idle stream at once.
 */
final class BatchFeed implements AutoCloseable {
    private final TrailReader reader;
    private final Lanes lanes;
    private final Lessons lessons;
    private final Throttle throttle;
    private final int budget;
    private final Queue<Bytes> spareBuffers = new ConcurrentLinkedQueue<>();
    private final StopSignal closed = new StopSignal();
    private final StopSignal.Subscription growth;
    private final Background thread;
    private Batch batch;
    private boolean inTransaction;

    // Guarded by this.
    private @Nullable Batch ready;
    private boolean applierWaits;
    private boolean trailGrew;
    private boolean ended;

    BatchFeed(Trail trail, TrailReader reader, Lanes lanes, Lessons lessons, Throttle throttle, int budget) {
        this.reader = reader;
        this.lanes = lanes;
        this.lessons = lessons;
        this.throttle = throttle;
        this.budget = budget;
        batch = new Batch(lanes, new Bytes(4096));
        growth = trail.onGrowth(this::trailGrew);
        thread = new Background("trail reader", this::run);
    }

    /** Waits for the next batch; null once the feed is stopped. Throws what ended the feed. */
    @Nullable
    Batch take() {
        synchronized (this) {
            applierWaits = true;
            notifyAll();
            awaitUntil(() -> ready != null || ended);
            applierWaits = false;
            Batch taken = closed.isRaised() ? null : ready;
            ready = null;
            if (taken != null) {
                notifyAll();
                return taken;
            }
        }
        thread.join();
        return null;
    }

    /** Takes an applied batch's buffer back, unless a very large value has stretched it. */
    void recycle(Batch applied) {
        if (applied.buffer.array().length <= 3L * budget) {
            spareBuffers.add(applied.buffer);
        }
    }

    private void run() {
        try {
            while (!closed.isRaised()) {
                step();
            }
        } catch (OutageException e) {
            throw e;
        } catch (ProblemException e) {
            if (inTransaction) {
                throw lessons.stopBefore(reader.commit().csn(), e);
            }
            handOver();
            throw e;
        } finally {
            synchronized (this) {
                ended = true;
                notifyAll();
            }
        }
    }

    private void step() {
        TrailReader.Event event = reader.next();
        switch (event) {
            case BEGIN -> {
                Lessons.Verdict verdict = lessons.verdict();
                if (verdict != null && !verdict.at().isAfter(reader.commit().csn())) {
                    throw verdict.problem();
                }
                transaction();
            }
            case POSITION -> batch.through = reader.through();
            case HEARTBEAT -> {
                batch.heartbeat = reader.heartbeat();
                batch.through = reader.through();
            }
            case TABLES -> {
                // With the checkpoint at the new file's start, the next attempt makes its lanes from that file.
                batch.through = reader.through();
                handOver();
                throw new Lessons.Replay();
            }
            case END -> awaitMore();
            default -> throw new IllegalStateException(event + " outside a transaction");
        }
    }

    private void transaction() {
        Commit commit = reader.commit();
        inTransaction = true;
        batch.through = null;
        boolean split = false;
        long rows = 0;
        long bytes = 0;
        for (TrailReader.Event event = reader.next(); event != TrailReader.Event.COMMIT; event = reader.next()) {
            if (event != TrailReader.Event.CHANGE) {
                throw lessons.abandoned(reader.begin());
            }
            int length = reader.changeLength();
            if ((long) batch.buffer.size() + length > budget + budget / 2) {
                split = true;
                makeRoom(length);
                if (closed.isRaised()) {
                    return;
                }
            }
            int change = batch.buffer.size();
            reader.copyChange(batch.buffer);
            batch.add(change, commit);
            rows++;
            bytes += length;
        }
        inTransaction = false;
        batch.through = commit.csn();
        Duration pause = throttle.limits() ? throttle.charge(rows, bytes) : Duration.ZERO;
        if (split || batch.buffer.size() >= budget || !pause.isZero()) {
            handOver();
            closed.await(pause);
        }
    }

    private void makeRoom(int length) {
        handOver();
        if (length > budget) {
            // Only one very large value is in memory at a time.
            synchronized (this) {
                awaitUntil(this::applierIdle);
            }
        }
    }

    private void awaitMore() {
        boolean send;
        synchronized (this) {
            awaitUntil(() -> trailGrew || (batch.through != null && applierIdle()));
            send = !trailGrew;
            trailGrew = false;
        }
        if (send) {
            handOver();
        }
    }

    private void handOver() {
        if (batch.size() == 0 && batch.through == null) {
            return;
        }
        batch.location = reader.location();
        if (batch.size() > 0) {
            batch.steps = Planner.plan(
                    batch,
                    lanes.all().size(),
                    lessons.suspects(batch.commitOf(0).csn()));
        }
        synchronized (this) {
            ready = batch;
            notifyAll();
            awaitUntil(() -> ready == null);
        }
        batch = new Batch(lanes, Objects.requireNonNullElseGet(spareBuffers.poll(), () -> new Bytes(4096)));
    }

    private boolean applierIdle() {
        return applierWaits && ready == null;
    }

    private synchronized void trailGrew() {
        trailGrew = true;
        notifyAll();
    }

    private void awaitUntil(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean() && !closed.isRaised()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            closed.raise();
        }
    }

    /** Makes {@link #take} return null soon. Any thread may call it. */
    synchronized void stop() {
        closed.raise();
        notifyAll();
    }

    @Override
    public void close() {
        stop();
        growth.close();
        thread.awaitEnd(Duration.ofMinutes(1));
    }
}
