package io.trailgate.deployment.work;

import io.trailgate.core.StopSignal;
import io.trailgate.transport.Link;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Gives an end of a path its next link. */
interface Dialler {
    /** Absent if there will be no more. Fails with an outage if there is none to be had for now. */
    Optional<Link> next(StopSignal stop);

    /** For a passive end, which serves the one link that it was dialled with. */
    static Dialler once(Link link) {
        Queue<Link> left = new ConcurrentLinkedQueue<>(List.of(link));
        return stop -> Optional.ofNullable(left.poll());
    }
}
