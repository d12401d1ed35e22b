package io.trailgate.core;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Asks work on other threads to end. Threads are never interrupted, because that would close their files. */
public final class StopSignal {
    private final CountDownLatch raised = new CountDownLatch(1);
    private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();

    /** Ends a wish to hear of the stop. */
    public interface Subscription extends AutoCloseable {
        @Override
        void close();
    }

    public void raise() {
        raised.countDown();
        for (Runnable action : actions) {
            runOnce(action);
        }
    }

    public boolean isRaised() {
        return raised.getCount() == 0;
    }

    /** Waits for the signal, at most that long, and tells whether it came. */
    public boolean await(Duration time) {
        try {
            return raised.await(time.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Runs the action when the signal is raised, or now if it has been. */
    public Subscription onRaise(Runnable action) {
        actions.add(action);
        if (isRaised()) {
            runOnce(action);
        }
        return () -> actions.remove(action);
    }

    private void runOnce(Runnable action) {
        if (actions.remove(action)) {
            action.run();
        }
    }
}
