package io.trailgate.engine.apply;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.Operation;
import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.core.settings.TableMap;
import io.trailgate.engine.Statistics;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The way of one source table's changes into one target table. */
final class Lane {
    final int number;
    final TableWriter writer;
    final TableMap.Truncates truncates;
    final boolean handlesCollisions;
    final Statistics.Counter counter;
    final int[] keyColumns;
    final boolean keyless;
    private final int columns;
    private final @Nullable Csn loadedAt;
    private final BitSet all = new BitSet();
    private final BitSet allButKey = new BitSet();

    Lane(int number, TableWriter writer, TableMap map, @Nullable Csn loadedAt, Statistics.Counter counter) {
        this.number = number;
        this.writer = writer;
        this.counter = counter;
        truncates = map.truncates();
        handlesCollisions = map.handleCollisions();
        this.loadedAt = loadedAt;
        keyColumns = source().identifyingColumns();
        keyless = source().keyless();
        columns = source().columns().size();
        all.set(0, columns);
        allButKey.or(all);
        Arrays.stream(keyColumns).forEach(allButKey::clear);
    }

    TableDefinition source() {
        return writer.route().source();
    }

    TableName target() {
        return writer.route().target();
    }

    int columns() {
        return columns;
    }

    /** A commit that the table's load already holds is left out. */
    boolean wants(Csn csn) {
        return loadedAt == null || csn.isAfter(loadedAt);
    }

    BitSet all() {
        return all;
    }

    RowSet newSet(Operation operation, Bytes buffer) {
        return new RowSet(operation, buffer, all);
    }

    /** Whether the row carries a value for every column. */
    boolean isWhole(byte[] data, int row) {
        for (int column = 0, at = row; column < columns; column++, at = Row.next(data, at)) {
            if (Row.length(data, at) < Row.NULL) {
                return false;
            }
        }
        return true;
    }

    /** What an update to this row sets. The result must not be changed. */
    BitSet columnsToSet(byte[] data, int row, boolean keyChanged) {
        BitSet set = keyChanged ? all : allButKey;
        if (!isWhole(data, row)) {
            set = (BitSet) set.clone();
            for (int column = 0, at = row; column < columns; column++, at = Row.next(data, at)) {
                if (Row.length(data, at) < Row.NULL) {
                    set.clear(column);
                }
            }
        }
        return set;
    }

    /** Names the row for people. */
    String describeKey(byte[] data, int row) {
        return source().describeKey(writer.keyText(data, row));
    }

    /** Compares bytes. Keys that are equal in value but spelled differently count as changed, which is safe. */
    boolean sameKey(byte[] data, int row, int other) {
        int a = row;
        int b = other;
        int column = 0;
        for (int key : keyColumns) {
            a = Row.field(data, a, key - column);
            b = Row.field(data, b, key - column);
            column = key;
            int end = Row.next(data, a);
            if (!Arrays.equals(data, a, end, data, b, Row.next(data, b))) {
                return false;
            }
        }
        return true;
    }
}
