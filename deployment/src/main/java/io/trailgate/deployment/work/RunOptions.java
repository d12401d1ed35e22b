package io.trailgate.deployment.work;

import io.trailgate.engine.Throttle;
import io.trailgate.engine.apply.Replicat;
import java.time.Duration;
import java.time.temporal.ChronoUnit;

/**
 * How a deployment's groups run this time.
 *
 * @param trailRetention how long applied files are kept, in case the target is restored to an earlier time
 */
public record RunOptions(
        boolean untilCaughtUp, int jobs, Throttle.Rate maxRate, int batchBytes, Duration trailRetention) {

    public static RunOptions of(boolean untilCaughtUp, int jobs, Throttle.Rate maxRate) {
        return new RunOptions(untilCaughtUp, jobs, maxRate, Replicat.BATCH_BYTES, Duration.ofHours(1));
    }

    /** How long an outage may last. A script that waits for the end must hear of a database that stays away. */
    Duration patience() {
        return untilCaughtUp ? Duration.ofMinutes(10) : ChronoUnit.FOREVER.getDuration();
    }
}
