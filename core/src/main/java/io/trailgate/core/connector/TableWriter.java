package io.trailgate.core.connector;

import io.trailgate.core.TableDefinition;
import java.util.List;

/** Writes one route's rows through its {@link Applier}. Every change must affect exactly one row. */
public interface TableWriter {
    /**
     * What the planner must know of the target table.
     *
     * @param uniqueKey an index enforces that the source's key is unique here too
     * @param otherUniqueness it has further unique or exclusion constraints, which may refuse a reordered change
     * @param ownColumns it has columns that the source lacks, which a delete and an insert would reset
     * @param observed triggers or rules fire on applied rows, and must see each change at its place
     */
    record Traits(boolean uniqueKey, boolean otherUniqueness, boolean ownColumns, boolean observed) {}

    /** Rows on their way in. */
    interface Load extends RowSink {
        void finish();
    }

    Route route();

    Traits traits();

    /** The source's definition in the encoding in which {@link #load} wants its rows. */
    TableDefinition loadForm();

    Load load();

    /**
     * Applies changes that concern different rows, in any order.
     *
     * @throws RowsRejected if one fails or finds no row
     */
    void applyAsSet(RowSet rows);

    /**
     * Applies changes one after the other.
     *
     * @throws RowsRejected if one fails or finds no row
     */
    void applyInOrder(RowSet rows);

    /** The text of a row's identifying values. */
    List<String> keyText(byte[] data, int row);
}
