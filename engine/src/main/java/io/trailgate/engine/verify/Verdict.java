package io.trailgate.engine.verify;

import io.trailgate.core.TableName;
import java.util.List;

/**
 * How one table compares.
 *
 * @param table its name on the target
 * @param obstacle why its rows could not be compared; empty if they were
 * @param examples some of the rows that differ
 * @param differing how many rows differ
 * @param exhaustive whether that is all of them, or only as many as were looked for
 */
public record Verdict(
        TableName table,
        String obstacle,
        long sourceRows,
        long targetRows,
        List<Difference> examples,
        long differing,
        boolean exhaustive) {

    /** How a row differs. */
    public enum Kind {
        MISSING,
        EXTRA,
        CHANGED
    }

    public record Difference(Kind kind, String key) {}

    static Verdict obstructed(TableName table, String obstacle) {
        return new Verdict(table, obstacle, 0, 0, List.of(), 0, false);
    }

    public boolean equal() {
        return obstacle.isEmpty() && differing == 0;
    }
}
