package io.trailgate.core;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/**
 * Reads a change record where it lies in a buffer. It has the same form in a spool, a trail and a batch.
 *
 * <pre>
 *  0  u8   operation
 *  1  i32  length of the rest
 *  5  i32  table: its number in the trail (TRUNCATE: one such number per table, and nothing else)
 *  9  i32  length of the before image, 0 if there is none
 * 13  the before image, then the after image, each a {@link Row}
 * </pre>
 *
 * An update has no before image if its key stayed the same. Key columns are always present in every image.
 */
public final class Change {
    public static final int FRAME = 5;
    static final int IMAGES_AT = 13;

    private Change() {}

    public static Operation operation(byte[] data, int change) {
        return requireNonNull(Operation.ofCode(data[change]));
    }

    public static int table(byte[] data, int change) {
        return Bytes.intAt(data, change + FRAME);
    }

    public static int[] truncatedTables(byte[] data, int change) {
        int[] tables = new int[Bytes.intAt(data, change + 1) / 4];
        Arrays.setAll(tables, i -> Bytes.intAt(data, change + FRAME + 4 * i));
        return tables;
    }

    /** The row that holds the key as it was: the before image or, where there is none, the after image. */
    public static int oldKey(int change) {
        return change + IMAGES_AT;
    }

    public static int after(byte[] data, int change) {
        return change + IMAGES_AT + Bytes.intAt(data, change + 9);
    }
}
