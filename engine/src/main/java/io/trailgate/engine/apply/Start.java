package io.trailgate.engine.apply;

import io.trailgate.core.Csn;

/**
 * Where a user has told a Replicat to start.
 *
 * @param repeat whether it may go back behind its checkpoint, and so apply transactions a second time
 */
public record Start(Csn after, boolean repeat) {}
