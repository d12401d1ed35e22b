package io.trailgate.core.connector;

import io.trailgate.core.SchemaStep;
import java.util.List;

/** The right to write a stream, for one epoch. */
public interface Claim {
    /** A journalled step that has not run yet. */
    record PendingStep(int number, SchemaStep step) {}

    Checkpoint checkpoint();

    List<LoadMark> marks();

    /** In the order in which they were planned. */
    List<PendingStep> pendingSteps();

    /** A new connection under this claim. Any thread may ask. */
    Applier connect();
}
