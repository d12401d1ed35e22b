package io.trailgate.core.connector;

import io.trailgate.core.Csn;

/**
 * How far a stream is applied, in the source's terms.
 *
 * @param source the {@link io.trailgate.core.DatabaseIdentity} of the source, as text
 * @param load the id of the load trail whose chunks the CSN counts; empty for a stream of changes
 * @param commitTimeMicros the source's time of the last applied transaction; 0 before the first
 */
public record Checkpoint(String source, Csn csn, long commitTimeMicros, String load) {
    public Checkpoint(String source, Csn csn, long commitTimeMicros) {
        this(source, csn, commitTimeMicros, "");
    }
}
