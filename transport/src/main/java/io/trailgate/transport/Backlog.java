package io.trailgate.transport;

import io.trailgate.trail.Location;
import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers when the source trail reached which end, to tell how long undelivered data has waited. */
final class Backlog {
    private static final int MOST_NOTES = 10_000;
    private static final long SPACING_MILLIS = 100;
    private static final Comparator<Location> ORDER =
            Comparator.comparingInt(Location::sequence).thenComparingLong(Location::offset);

    private record Note(Location end, long millis) {}

    private final Trail trail;
    private final Deque<Note> notes = new ArrayDeque<>();
    private @Nullable Location delivered;
    private int generation;

    Backlog(Trail trail) {
        this.trail = trail;
    }

    /** Notes that the trail has just grown. */
    synchronized void grown() {
        note(end -> System.currentTimeMillis());
    }

    synchronized void delivered(Optional<Trail.End> input) {
        delivered = input.map(Trail.End::location).orElse(null);
        while (!notes.isEmpty() && isDelivered(notes.getFirst().end())) {
            notes.removeFirst();
        }
    }

    synchronized Duration lag() {
        // Of growth that nobody watched, only the time of a file's last write is known.
        note(end -> trail.file(delivered == null ? end.sequence() : Math.min(end.sequence(), delivered.sequence()))
                .toFile()
                .lastModified());
        return notes.isEmpty()
                ? Duration.ZERO
                : Duration.ofMillis(Math.max(
                        0, System.currentTimeMillis() - notes.getFirst().millis()));
    }

    private void note(Function<Location, Long> time) {
        if (generation != trail.generation()) {
            generation = trail.generation();
            notes.clear();
            delivered = null;
        }
        Location end = trail.end().map(Trail.End::location).orElse(null);
        Note last = notes.peekLast();
        if (end == null || isDelivered(end) || (last != null && last.end().equals(end))) {
            return;
        }
        long millis = time.apply(end);
        if (last != null && (millis - last.millis() < SPACING_MILLIS || notes.size() == MOST_NOTES)) {
            millis = notes.removeLast().millis();
        }
        notes.add(new Note(end, millis == 0 ? System.currentTimeMillis() : millis));
    }

    private boolean isDelivered(Location end) {
        return delivered != null && ORDER.compare(end, delivered) <= 0;
    }
}
