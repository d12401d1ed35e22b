package io.trailgate.deployment;

import io.trailgate.deployment.home.Binding;
import io.trailgate.deployment.home.Bookmark;
import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.work.State;
import io.trailgate.trail.Location;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A group as {@code INFO} shows it, running or not.
 *
 * @param detail what it is doing, or why it is not
 * @param lag the age of the oldest change that it has in hand; zero when it has none
 * @param checkpoint its durable position; absent before it has one. An Extract's is always safe to give to {@code
 *     AFTERCSN}, and a load's is its snapshot. In a load trail it counts chunks, up to {@link TrailHeader#LOAD_END}
 * @param outputs the durable ends of the trails that it writes
 * @param records how many changes or rows it has processed in its latest run
 * @param bytes how much a path has sent or received in its latest run
 * @param heartbeatLag from the source to the target, for the latest heartbeat that a Replicat has applied
 */
public record GroupInfo(
        Group group,
        State state,
        String detail,
        Duration lag,
        Optional<Bookmark> checkpoint,
        List<Written> outputs,
        long records,
        long bytes,
        Optional<Duration> heartbeatLag) {
    /** The end of a remote trail is known only once the group has run. */
    public record Written(Binding binding, Location end) {}

    public Duration sinceCheckpoint() {
        Instant at = checkpoint
                .map(Bookmark::madeAt)
                .filter(time -> !time.equals(Instant.EPOCH))
                .or(() -> group.get(Group.CREATED))
                .orElseGet(Instant::now);
        return Duration.between(at, Instant.now()).abs();
    }
}
