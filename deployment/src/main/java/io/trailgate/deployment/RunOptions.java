package io.trailgate.deployment;

import io.trailgate.engine.Throttle;
import io.trailgate.engine.apply.Replicat;
import java.time.Duration;

/**
 * How a replication runs this time.
 *
 * @param trailFileBytes a file is read whole at each start, and purged whole
 * @param trailRetention how long applied files are kept, in case the target is restored to an earlier time
 */
public record RunOptions(
        boolean untilCaughtUp,
        int jobs,
        Throttle.Rate maxRate,
        int batchBytes,
        long trailFileBytes,
        Duration trailRetention) {

    public static RunOptions of(boolean untilCaughtUp, int jobs, Throttle.Rate maxRate) {
        return new RunOptions(untilCaughtUp, jobs, maxRate, Replicat.BATCH_BYTES, 32 << 20, Duration.ofHours(1));
    }
}
