package io.trailgate.core.connector;

import io.trailgate.core.Bytes;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import java.util.BitSet;

/**
 * Changes of one kind to one table, as offsets of {@link io.trailgate.core.Row}s in a buffer.
 *
 * @param keys per change, the row whose identifying columns find the row to update or delete
 * @param rows per change, the row to insert, or the one that holds an update's new values
 * @param columns the columns that an update sets
 */
public record RowSet(Operation operation, Bytes buffer, Ints keys, Ints rows, BitSet columns) {
    public RowSet(Operation operation, Bytes buffer, BitSet columns) {
        this(operation, buffer, new Ints(), new Ints(), columns);
    }

    public void add(int key, int row) {
        keys.add(key);
        rows.add(row);
    }

    public int size() {
        return keys.size();
    }
}
