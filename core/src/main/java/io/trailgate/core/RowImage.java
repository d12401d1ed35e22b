package io.trailgate.core;

/** A row that is still in a connector's own message: where each value lies. It is filled again for each change. */
public final class RowImage {
    private final int[] starts;
    private final int[] lengths;

    public RowImage(int columns) {
        starts = new int[columns];
        lengths = new int[columns];
    }

    /** Places a column's value; the length may be one of the states of {@link Row}. */
    public void set(int column, int start, int length) {
        starts[column] = start;
        lengths[column] = length;
    }

    public int start(int column) {
        return starts[column];
    }

    public int length(int column) {
        return lengths[column];
    }

    public int columns() {
        return lengths.length;
    }

    long encodedSize() {
        long size = 4L * lengths.length;
        for (int length : lengths) {
            size += Math.max(0, length);
        }
        return size;
    }
}
