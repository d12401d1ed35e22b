package io.trailgate.core;

/**
 * A sign of life that travels from the source through every trail, and so measures the lag of an idle stream too.
 *
 * @param sourceMicros when it was made, by the source's clock, in microseconds since 1970
 * @param extractMicros when the Extract wrote it into its trail
 */
public record Heartbeat(String extract, long sourceMicros, long extractMicros) {}
