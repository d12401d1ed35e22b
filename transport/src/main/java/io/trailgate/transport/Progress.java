package io.trailgate.transport;

import io.trailgate.trail.Trail;
import java.time.Duration;
import java.util.Optional;

/**
 * How far a path has come, as either of its ends sees it.
 *
 * @param input the place in the source trail up to which the target trail is durable
 * @param output the durable end of the target trail
 * @param bytes sent over the network, in either direction, since this end was made
 * @param lag how long the oldest part of the source trail that is not yet delivered has been waiting
 */
public record Progress(Optional<Trail.End> input, Optional<Trail.End> output, long bytes, Duration lag) {}
