package io.trailgate.deployment.work;

import io.trailgate.trail.Trail;
import io.trailgate.transport.Progress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An end of a path. */
public interface PathWork extends Work {
    /** By the name of the trail that is written. */
    Map<String, Progress> progress();

    /** Passes what the slowest of them has delivered on to the meter. */
    @Override
    default void tick(Supervisor supervisor) {
        List<Optional<Trail.End>> delivered =
                progress().values().stream().map(Progress::input).toList();
        if (delivered.stream().allMatch(Optional::isPresent)) {
            Trail.End least = delivered.stream()
                    .map(Optional::orElseThrow)
                    .min(Comparator.comparing(Trail.End::csn))
                    .orElseThrow();
            supervisor.meter().readTo(least.location());
            supervisor.meter().reached(least.csn());
        }
    }
}
