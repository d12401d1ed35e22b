package io.trailgate.engine.apply;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds places in a trail. */
public final class TrailSearch {
    private TrailSearch() {}

    /** The header of the file in which what follows the CSN begins, or else of the oldest. */
    static TrailHeader headerAt(Trail trail, Csn csn) {
        TrailHeader header = trail.header();
        List<Integer> sequences = trail.sequences();
        int readable = trail.end().map(end -> end.location().sequence()).orElse(0);
        for (int i = sequences.indexOf(header.sequence()) - 1;
                i >= 0 && (header.sequence() > readable || header.wholeAfter().isAfter(csn));
                i--) {
            header = trail.header(sequences.get(i));
        }
        return header;
    }

    /** The first transaction after the CSN, or after the trail's start if that is later, that meets the condition. */
    public static Optional<Commit> first(Trail trail, Csn after, Predicate<Commit> condition) {
        try (TrailReader reader =
                trail.openReader(after.max(headerAt(trail, after).wholeAfter()), Set.of())) {
            for (TrailReader.Event event = reader.next(); event != TrailReader.Event.END; event = reader.next()) {
                if (event == TrailReader.Event.BEGIN && condition.test(reader.commit())) {
                    return Optional.of(reader.commit());
                }
            }
            return Optional.empty();
        }
    }
}
