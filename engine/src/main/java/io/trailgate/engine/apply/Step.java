package io.trailgate.engine.apply;

import io.trailgate.core.Ints;
import io.trailgate.core.connector.RowSet;
import java.util.List;

/** One piece of a batch's plan. */
sealed interface Step {
    record Truncate(int entry) implements Step {}

    /** These entries, one after the other. */
    record InOrder(Ints entries) implements Step {}

    /**
     * The net effect of these entries on one target table.
     *
     * @param risky whether the target may refuse the net effect although it would take the entries in order
     */
    record Sets(List<Part> parts, Ints entries, boolean risky) implements Step {}

    record Part(Lane lane, RowSet rows) {}
}
