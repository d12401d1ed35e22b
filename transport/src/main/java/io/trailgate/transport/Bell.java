package io.trailgate.transport;

import java.util.concurrent.Semaphore;

/** Wakes the thread that ships when its trail has changed, or ends its work when the link is done with. */
final class Bell {
    private final Semaphore rung = new Semaphore(0);
    private volatile boolean ended;

    void ring() {
        if (rung.availablePermits() == 0) {
            rung.release();
        }
    }

    void end() {
        ended = true;
        rung.release();
    }

    /** Returns at once if it has rung since the last wait. */
    void await() {
        check();
        rung.acquireUninterruptibly();
        check();
    }

    void check() {
        if (ended) {
            throw PathProblems.lost("this end closed it");
        }
    }
}
