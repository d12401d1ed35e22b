package io.trailgate.engine.verify;

import io.trailgate.core.Bytes;

/** A 64-bit hash whose sums stand for sets of rows. It guards against accident, not against forgery. */
final class RowHash {

    private RowHash() {}

    static long of(byte[] data, int from, int to) {
        long hash = mix(to - from + 1L);
        int at = from;
        for (; at + 8 <= to; at += 8) {
            hash = mix(hash + Bytes.longAt(data, at));
        }
        long tail = 0;
        for (; at < to; at++) {
            tail = tail << 8 | (data[at] & 0xff);
        }
        return mix(hash + tail);
    }

    /** One to one, and every bit of the input reaches every bit of the output. */
    private static long mix(long value) {
        long x = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
        x = (x ^ x >>> 27) * 0x94D049BB133111EBL;
        return x ^ x >>> 31;
    }
}
