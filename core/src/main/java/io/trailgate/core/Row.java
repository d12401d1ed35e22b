package io.trailgate.core;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads a row where it lies in a buffer. A row is one field per column: a 32-bit length, then that many bytes in the
 * column's {@link Encoding}. A negative length is a state with no bytes.
 */
public final class Row {
    public static final int NULL = -1;

    /** An update left the value as it was, and the log does not repeat it. */
    public static final int UNCHANGED = -2;

    /** The log does not say what the value was, as for the columns outside the key of a deleted row. */
    public static final int ABSENT = -3;

    private Row() {}

    /** The value's length in bytes, or its state. */
    public static int length(byte[] data, int field) {
        return Bytes.intAt(data, field);
    }

    /** Where the following field starts. */
    public static int next(byte[] data, int field) {
        return field + 4 + Math.max(0, length(data, field));
    }

    /** Where a column's field starts; for the number of columns, where the row ends. */
    public static int field(byte[] data, int row, int column) {
        int at = row;
        for (int i = 0; i < column; i++) {
            at = next(data, at);
        }
        return at;
    }

    /** The value of a field in the text encoding. */
    public static String text(byte[] data, int field) {
        int length = length(data, field);
        return length < 0 ? "NULL" : new String(data, field + 4, length, UTF_8);
    }
}
