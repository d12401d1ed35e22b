package io.trailgate.deployment.work;

import java.time.Duration;

/** Work that is due at once, and then at an interval. */
public final class Chore {
    private final Duration interval;
    private long due = System.nanoTime();

    public Chore(Duration interval) {
        this.interval = interval;
    }

    /** A yes counts as its turn. */
    public boolean isDue() {
        long now = System.nanoTime();
        if (now - due < 0) {
            return false;
        }
        due = now + interval.toNanos();
        return true;
    }

    public void ifDue(Runnable work) {
        if (isDue()) {
            work.run();
        }
    }
}
