package io.trailgate.engine.apply;

import io.trailgate.core.Ints;
import io.trailgate.core.Row;
import java.util.Arrays;

/** Puts rows roughly in the order of their keys, so that the target walks its index and its pages once. */
final class KeyOrder {
    private KeyOrder() {}

    /** The indexes into the list, ordered by the first bytes of each row's key. */
    static int[] of(Lane lane, byte[] data, Ints rows) {
        long[] ranks = new long[rows.size()];
        long differing = 0;
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = prefix(lane, data, rows.get(i));
            differing |= ranks[i] ^ ranks[0];
        }
        // Dropping the leading bits that all share makes room for the index, so that plain numbers can be sorted.
        int shared = Long.numberOfLeadingZeros(differing);
        long indexMask = -1L >>> Long.numberOfLeadingZeros(ranks.length | 1);
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = ((ranks[i] << shared ^ Long.MIN_VALUE) & ~indexMask) | i;
        }
        Arrays.sort(ranks);
        int[] order = new int[ranks.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = (int) (ranks[i] & indexMask);
        }
        return order;
    }

    private static long prefix(Lane lane, byte[] data, int row) {
        long prefix = 0;
        int shift = 56;
        for (int k = 0; k < lane.keyColumns.length && shift >= 0; k++) {
            int field = Row.field(data, row, lane.keyColumns[k]);
            for (int at = field + 4, end = Row.next(data, field); at < end && shift >= 0; at++, shift -= 8) {
                prefix |= (data[at] & 0xffL) << shift;
            }
        }
        return prefix;
    }
}
