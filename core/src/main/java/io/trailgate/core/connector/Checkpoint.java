package io.trailgate.core.connector;

import io.trailgate.core.Csn;

/**
 * How far a stream is applied, in the source's terms.
 *
 * @param source the {@link io.trailgate.core.DatabaseIdentity} of the source, as text
 * @param commitTimeMicros the source's time of the last applied transaction; 0 before the first
 */
public record Checkpoint(String source, Csn csn, long commitTimeMicros) {}
