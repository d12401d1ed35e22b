package io.trailgate.engine.apply;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.Row;
import io.trailgate.core.connector.RowSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The net effect of one lane's changes on a table with a key. It follows each row, not each key, from where it was at
 * the start to where it ends, because an update may leave values out that then exist only in the target's row.
 */
final class KeyedNet {
    private static final int NONE = -1;

    private final Lane lane;
    private final Bytes buffer;
    private final byte[] data;
    private final KeyIndex keys;

    /** Per key: the row that holds it now. */
    private final Ints holders = new Ints();

    // Per row: its key at the start, its key now, and its newest image. NONE for a row that is new, or gone.
    private final Ints firstKeys = new Ints();
    private final Ints lastKeys = new Ints();
    private final Ints newestImages = new Ints();

    // Per image: where it lies, and the same row's image before it.
    private final Ints images = new Ints();
    private final Ints olderImages = new Ints();

    private boolean updatesKeys;

    KeyedNet(Lane lane, Bytes buffer) {
        this.lane = lane;
        this.buffer = buffer;
        data = buffer.array();
        keys = new KeyIndex(lane, data);
    }

    void add(int change) {
        Operation operation = Change.operation(data, change);
        int oldKey = key(Change.oldKey(change));
        int row = operation == Operation.INSERT ? NONE : holders.get(oldKey);
        if (row == NONE) {
            row = firstKeys.size();
            firstKeys.add(operation == Operation.INSERT ? NONE : oldKey);
            lastKeys.add(NONE);
            newestImages.add(NONE);
        }
        holders.set(oldKey, NONE);
        if (operation == Operation.DELETE) {
            lastKeys.set(row, NONE);
            return;
        }
        int after = Change.after(data, change);
        int newKey = after == Change.oldKey(change) ? oldKey : key(after);
        holders.set(newKey, row);
        lastKeys.set(row, newKey);
        olderImages.add(newestImages.get(row));
        newestImages.set(row, images.size());
        images.add(after);
    }

    private int key(int image) {
        int key = keys.numberOf(image);
        if (key == holders.size()) {
            holders.add(NONE);
        }
        return key;
    }

    /** Sets that give the same result when the deletes go first and the inserts last. */
    List<RowSet> sets() {
        RowSet deletes = lane.newSet(Operation.DELETE, buffer);
        RowSet inserts = lane.newSet(Operation.INSERT, buffer);
        Map<BitSet, RowSet> updates = new LinkedHashMap<>();
        Ints keyImages = new Ints();
        for (int row = 0; row < firstKeys.size(); row++) {
            int key = firstKeys.get(row) != NONE ? firstKeys.get(row) : lastKeys.get(row);
            keyImages.add(keys.row(Math.max(0, key)));
        }
        RowSet latest = null;
        for (int row : KeyOrder.of(lane, data, keyImages)) {
            boolean existed = firstKeys.get(row) != NONE;
            int key = keyImages.get(row);
            if (lastKeys.get(row) == NONE) {
                if (existed) {
                    deletes.add(key, key);
                }
                continue;
            }
            int values = merged(newestImages.get(row));
            boolean moved = firstKeys.get(row) != lastKeys.get(row);
            if (!existed) {
                inserts.add(values, values);
            } else if (moved && !lane.writer.traits().ownColumns() && lane.isWhole(buffer.array(), values)) {
                // Frees every old key before any new one is taken, so swaps and shifts need no order.
                deletes.add(key, key);
                inserts.add(values, values);
            } else {
                updatesKeys |= moved;
                BitSet columns = lane.columnsToSet(buffer.array(), values, moved);
                if (latest == null || !latest.columns().equals(columns)) {
                    latest = updates.computeIfAbsent(columns, set -> new RowSet(Operation.UPDATE, buffer, set));
                }
                latest.add(key, values);
            }
        }
        List<RowSet> sets = new ArrayList<>(updates.values());
        sets.add(deletes);
        sets.add(inserts);
        return sets;
    }

    /** Whether the sets move keys by UPDATE, where one row may run into another that has not left yet. */
    boolean updatesKeys() {
        return updatesKeys;
    }

    /** A row with each column's newest known value. */
    private int merged(int newest) {
        if (olderImages.get(newest) == NONE || lane.isWhole(data, images.get(newest))) {
            return images.get(newest);
        }
        int[] fields = new int[lane.columns()];
        for (int image = newest; image != NONE; image = olderImages.get(image)) {
            for (int column = 0, at = images.get(image); column < fields.length; column++, at = Row.next(data, at)) {
                if (image == newest || Row.length(data, fields[column]) < Row.NULL) {
                    fields[column] = at;
                }
            }
        }
        int row = buffer.size();
        for (int field : fields) {
            buffer.put(data, field, Row.next(data, field) - field);
        }
        return row;
    }
}
