package io.trailgate.deployment.work;

import java.time.Duration;

/** Work that is due at once, and then at an interval. */
public final class Chore {
    private final Duration interval;
    private long due = System.nanoTime();

    public Chore(Duration interval) {
        this.interval = interval;
    }

    public void ifDue(Runnable work) {
        if (System.nanoTime() - due >= 0) {
            due = System.nanoTime() + interval.toNanos();
            work.run();
        }
    }
}
