package io.trailgate.engine;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Keeps the threads that share it under a rate. */
public final class Throttle {
    /** The most that may flow per second; 0 for no limit. */
    public record Rate(long rows, long bytes) {
        public static final Rate UNLIMITED = new Rate(0, 0);
    }

    /** Shorter waits are saved up, and no more than this is made up for after a pause. */
    private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final double nanosPerRow;
    private final double nanosPerByte;
    private long paidUntil = System.nanoTime();

    public Throttle(Rate rate) {
        nanosPerRow = rate.rows() == 0 ? 0 : 1e9 / rate.rows();
        nanosPerByte = rate.bytes() == 0 ? 0 : 1e9 / rate.bytes();
    }

    public boolean limits() {
        return nanosPerRow > 0 || nanosPerByte > 0;
    }

    /** Counts work that was done, and says how long to wait before more. */
    public synchronized Duration charge(long rows, long bytes) {
        long now = System.nanoTime();
        long owed = Math.max(paidUntil - now, -SLACK_NANOS) + (long) Math.max(rows * nanosPerRow, bytes * nanosPerByte);
        paidUntil = now + owed;
        return owed > SLACK_NANOS ? Duration.ofNanos(owed) : Duration.ZERO;
    }
}
