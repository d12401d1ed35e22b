package io.trailgate.engine;

import io.trailgate.core.Background;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shares tasks among threads. */
public final class Workers {
    private Workers() {}

    /**
     * Runs up to that many workers, each drawing tasks in order until there are none. The first failure ends the
     * drawing, and is thrown once all have ended.
     */
    public static <T> void share(String name, int jobs, List<T> tasks, Consumer<Supplier<Optional<T>>> worker) {
        Queue<T> waiting = new ConcurrentLinkedQueue<>(tasks);
        AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
        Runnable work = () -> {
            try {
                worker.accept(() -> Optional.ofNullable(waiting.poll()));
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
            } finally {
                waiting.clear();
            }
        };
        IntStream.range(0, Math.min(jobs, tasks.size()))
                .mapToObj(i -> new Background(name + " " + i, work))
                .toList()
                .forEach(Background::join);
        RuntimeException first = failure.get();
        if (first != null) {
            throw first;
        }
    }
}
