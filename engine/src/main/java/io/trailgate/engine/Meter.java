package io.trailgate.engine;

import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.trail.Location;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one group is doing and how far it has come. The group writes it, and any thread may read it. */
public final class Meter {
    private static final long LAG_SHOWN_MICROS = 2_000_000;

    private final Consumer<String> report;
    private final AtomicLong loadedRows = new AtomicLong();
    private final AtomicLong changes = new AtomicLong();
    private final Statistics statistics = new Statistics(Instant.now());
    private volatile @Nullable Location location;
    private volatile @Nullable Duration heartbeatLag;
    private volatile long reachedMicros;
    private volatile long lastRecordMicros;
    private volatile long uncommitted;
    private volatile String activity = "starting";
    private volatile String warning = "";
    private volatile @Nullable Csn position;
    private volatile long expectedRows;
    private volatile boolean loading;
    private volatile boolean complete;
    private volatile long oldestUnappliedMicros;
    private volatile long lastLagMicros;
    private volatile long lastAppliedMicros;

    /** Lines for the group's report go to the consumer. */
    public Meter(Consumer<String> report) {
        this.report = report;
    }

    public void report(String line) {
        report.accept(line);
    }

    public void running(String what) {
        activity = what;
    }

    /** Sets what the user should act on, or clears it. It is reported when it first appears. */
    public void warning(String what) {
        if (warning.isEmpty() && !what.isEmpty()) {
            report("Warning: " + what);
        }
        warning = what;
    }

    /** The group's durable position. */
    public void reached(Csn csn) {
        position = csn;
        reachedMicros = nowMicros();
    }

    /** Where in its trail the durable position lies. */
    public void readTo(Location place) {
        location = place;
    }

    /** The source's time of the last durable transaction. */
    public void lastRecord(long commitTimeMicros) {
        lastRecordMicros = commitTimeMicros;
    }

    /** How many changes the target's open transaction holds. */
    public void uncommitted(long count) {
        uncommitted = count;
    }

    public void heartbeatArrived(Heartbeat beat) {
        heartbeatLag = Duration.of(Math.max(0, nowMicros() - beat.sourceMicros()), ChronoUnit.MICROS);
    }

    public void loadStarted(long estimatedRows) {
        loadedRows.set(0);
        expectedRows = estimatedRows;
        loading = true;
    }

    public void loaded(long rows) {
        loadedRows.addAndGet(rows);
    }

    public void loadEnded() {
        loading = false;
    }

    /** All tables stand at one CSN, and all their objects are built. */
    public void completed() {
        complete = true;
    }

    /** A transaction that the source committed at that time is about to be applied. */
    public void applying(long commitTimeMicros) {
        oldestUnappliedMicros = commitTimeMicros;
    }

    public void applied(long count) {
        changes.addAndGet(count);
        if (oldestUnappliedMicros != 0) {
            lastAppliedMicros = nowMicros();
            lastLagMicros = lastAppliedMicros - oldestUnappliedMicros;
            oldestUnappliedMicros = 0;
        }
    }

    /** The age of the oldest transaction being applied, or else of the one just applied. */
    public Duration lag() {
        long oldest = oldestUnappliedMicros;
        long now = nowMicros();
        long recent = now - lastAppliedMicros < LAG_SHOWN_MICROS ? lastLagMicros : 0;
        return Duration.of(Math.max(0, oldest == 0 ? recent : now - oldest), ChronoUnit.MICROS);
    }

    public static long nowMicros() {
        return System.currentTimeMillis() * 1000;
    }

    public String activity() {
        return activity;
    }

    public String warning() {
        return warning;
    }

    public Optional<Csn> position() {
        return Optional.ofNullable(position);
    }

    public boolean loading() {
        return loading;
    }

    public boolean complete() {
        return complete;
    }

    public long loadedRows() {
        return loadedRows.get();
    }

    public long expectedRows() {
        return expectedRows;
    }

    public long changes() {
        return changes.get();
    }

    public long uncommitted() {
        return uncommitted;
    }

    public Statistics statistics() {
        return statistics;
    }

    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    /** From the source to the target, for the latest heartbeat. */
    public Optional<Duration> heartbeatLag() {
        return Optional.ofNullable(heartbeatLag);
    }

    public Optional<Instant> lastRecord() {
        return instant(lastRecordMicros);
    }

    /** When the position was last set. */
    public Optional<Instant> lastCheckpoint() {
        return instant(reachedMicros);
    }

    private static Optional<Instant> instant(long micros) {
        return micros == 0 ? Optional.empty() : Optional.of(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
    }
}
