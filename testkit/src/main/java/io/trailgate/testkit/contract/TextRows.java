package io.trailgate.testkit.contract;

import io.trailgate.core.Bytes;
import io.trailgate.core.Operation;
import io.trailgate.core.Row;
import io.trailgate.core.connector.RowSet;
import java.util.BitSet;

/** Makes sets of rows in the text encoding from words such as {@code 1|a|NULL}. */
public final class TextRows {
    private TextRows() {}

    public static RowSet inserts(String... rows) {
        return set(Operation.INSERT, rows);
    }

    public static RowSet deletes(String... rows) {
        return set(Operation.DELETE, rows);
    }

    /** Each is written {@code 1|ABSENT to 2|b}. The set assigns the columns that its first row carries. */
    public static RowSet updates(String... changes) {
        return set(Operation.UPDATE, changes);
    }

    private static RowSet set(Operation operation, String... changes) {
        RowSet set = new RowSet(operation, new Bytes(256), new BitSet());
        for (String change : changes) {
            String[] images = change.split(" to ", -1);
            set.add(put(set.buffer(), images[0]), put(set.buffer(), images[images.length - 1]));
        }
        byte[] data = set.buffer().array();
        int columns = changes[0].split(" to ", -1)[0].split("\\|", -1).length;
        for (int column = 0; column < columns; column++) {
            set.columns()
                    .set(column, Row.length(data, Row.field(data, set.rows().get(0), column)) >= Row.NULL);
        }
        return set;
    }

    private static int put(Bytes buffer, String row) {
        int start = buffer.size();
        for (String value : row.split("\\|", -1)) {
            switch (value) {
                case "NULL" -> buffer.putInt(Row.NULL);
                case "UNCHANGED" -> buffer.putInt(Row.UNCHANGED);
                case "ABSENT" -> buffer.putInt(Row.ABSENT);
                default -> buffer.putString(value);
            }
        }
        return start;
    }
}
