package io.trailgate.engine.apply;

import io.trailgate.core.Ints;
import io.trailgate.core.Row;

/** Numbers the distinct keys of one lane's rows from 0, without making an object for any. */
final class KeyIndex {
    private final Lane lane;
    private final byte[] data;
    private final Ints rows = new Ints();

    /** Open addressing. A slot holds a hash and the key's number plus one; 0 is free. */
    private long[] slots = new long[16];

    KeyIndex(Lane lane, byte[] data) {
        this.lane = lane;
        this.data = data;
    }

    /** The number of the row's key; a key not seen before gets the next. */
    int numberOf(int row) {
        int hash = hash(row);
        int mask = slots.length - 1;
        int at = hash & mask;
        for (; slots[at] != 0; at = (at + 1) & mask) {
            int number = (int) slots[at] - 1;
            if ((int) (slots[at] >> 32) == hash && lane.sameKey(data, row, rows.get(number))) {
                return number;
            }
        }
        rows.add(row);
        slots[at] = (long) hash << 32 | rows.size();
        if (rows.size() * 2 > slots.length) {
            grow();
        }
        return rows.size() - 1;
    }

    /** A row that has that key. */
    int row(int number) {
        return rows.get(number);
    }

    private int hash(int row) {
        long hash = 0;
        int at = row;
        int column = 0;
        for (int key : lane.keyColumns) {
            at = Row.field(data, at, key - column);
            column = key;
            for (int i = at + 3, end = Row.next(data, at); i < end; i++) {
                hash = (hash + data[i] + 1) * 0x9E3779B97F4A7C15L;
            }
        }
        return (int) (hash >> 32);
    }

    private void grow() {
        long[] old = slots;
        slots = new long[old.length * 4];
        int mask = slots.length - 1;
        for (long slot : old) {
            if (slot != 0) {
                int at = (int) (slot >> 32) & mask;
                while (slots[at] != 0) {
                    at = (at + 1) & mask;
                }
                slots[at] = slot;
            }
        }
    }
}
