package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import java.util.List;
import java.util.Map;

/** The right to write a stream, for one epoch. */
public interface Claim {
    /** A journalled step that has not run yet. */
    record PendingStep(int number, SchemaStep step) {}

    String stream();

    Checkpoint checkpoint();

    /** The marks of every stream, and of none, for the checkpoint's source. */
    List<LoadMark> marks();

    /** The target tables that other tools have loaded, and as of which CSN. */
    Map<TableName, Csn> instantiations();

    /** In the order in which they were planned. */
    List<PendingStep> pendingSteps();

    /** A new connection under this claim. Any thread may ask. */
    Applier connect();
}
