package io.trailgate.bench;

import io.trailgate.core.Folders;
import io.trailgate.embedded.PostgresPrograms;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Owns servers, processes and folders. Another thread may close it, as on Ctrl-C, and nothing is left behind. */
final class Scope implements AutoCloseable {
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private volatile boolean closed;

    synchronized <T> T own(Supplier<T> open, Consumer<T> close) {
        if (closed) {
            throw new IllegalStateException("Interrupted.");
        }
        T thing = open.get();
        cleanUps.push(() -> close.accept(thing));
        return thing;
    }

    Path folder() {
        return own(() -> PostgresPrograms.scratchFolder("trailgate-bench-"), Folders::delete);
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!cleanUps.isEmpty()) {
            try {
                cleanUps.pop().run();
            } catch (RuntimeException e) {
                System.err.println("Could not clean up: " + e.getMessage());
            }
        }
    }
}
