package io.trailgate.engine.apply;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.connector.RowSet;
import java.util.List;

/** The net effect of one lane's changes on a table without a key: how many copies of each row come or go. */
final class KeylessNet {
    private final Lane lane;
    private final Bytes buffer;
    private final KeyIndex rows;
    private final Ints counts = new Ints();

    KeylessNet(Lane lane, Bytes buffer) {
        this.lane = lane;
        this.buffer = buffer;
        rows = new KeyIndex(lane, buffer.array());
    }

    void add(int change) {
        Operation operation = Change.operation(buffer.array(), change);
        if (operation != Operation.INSERT) {
            count(Change.oldKey(change), -1);
        }
        if (operation != Operation.DELETE) {
            count(Change.after(buffer.array(), change), 1);
        }
    }

    private void count(int image, int copies) {
        int row = rows.numberOf(image);
        if (row == counts.size()) {
            counts.add(0);
        }
        counts.set(row, counts.get(row) + copies);
    }

    List<RowSet> sets() {
        RowSet deletes = lane.newSet(Operation.DELETE, buffer);
        RowSet inserts = lane.newSet(Operation.INSERT, buffer);
        for (int row = 0; row < counts.size(); row++) {
            for (int copy = Math.abs(counts.get(row)); copy > 0; copy--) {
                (counts.get(row) < 0 ? deletes : inserts).add(rows.row(row), rows.row(row));
            }
        }
        return List.of(deletes, inserts);
    }
}
