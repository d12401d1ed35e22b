package io.trailgate.core;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work on a thread of its own, whose failure reaches the thread that waits for it. */
public final class Background {
    private final CompletableFuture<Boolean> end = new CompletableFuture<>();
    private volatile @Nullable Throwable failure;

    public Background(String name, Runnable work) {
        detach(name, () -> {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure = e;
            } finally {
                end.complete(true);
            }
        });
    }

    /** Starts work that nobody waits for. */
    public static void detach(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the end, and throws what the work threw. */
    public void join() {
        end.join();
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    /** Waits at most that long, and tells whether the work has ended. */
    public boolean awaitEnd(Duration time) {
        return end.copy()
                .completeOnTimeout(false, time.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }
}
