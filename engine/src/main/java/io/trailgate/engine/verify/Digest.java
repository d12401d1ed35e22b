package io.trailgate.engine.verify;

import io.trailgate.core.Row;
import java.util.Arrays;

/** Per bucket of keys: each side's row count, and the source's hashes less the target's. */
final class Digest {
    private final int keyColumns;
    private final long[] balances;
    private final long[] sourceRows;
    private final long[] targetRows;

    /** The number of buckets is a power of two. */
    Digest(TablePair pair, int buckets) {
        this(pair.model().identifyingColumns().length, buckets);
    }

    private Digest(int keyColumns, int buckets) {
        this.keyColumns = keyColumns;
        balances = new long[buckets];
        sourceRows = new long[buckets];
        targetRows = new long[buckets];
    }

    Scanner.Visitor visitor(boolean onSource) {
        Digest part = new Digest(keyColumns, buckets());
        long[] rows = onSource ? part.sourceRows : part.targetRows;
        return new Scanner.Visitor() {
            @Override
            public void row(byte[] data, int row, int length) {
                int bucket = buckets() == 1 ? 0 : bucketOf(keyHash(data, row));
                long hash = RowHash.of(data, row, row + length);
                part.balances[bucket] += onSource ? hash : -hash;
                rows[bucket]++;
            }

            @Override
            public void done() {
                add(part);
            }
        };
    }

    private synchronized void add(Digest part) {
        for (int bucket = 0; bucket < buckets(); bucket++) {
            balances[bucket] += part.balances[bucket];
            sourceRows[bucket] += part.sourceRows[bucket];
            targetRows[bucket] += part.targetRows[bucket];
        }
    }

    long keyHash(byte[] data, int row) {
        return RowHash.of(data, row, Row.field(data, row, keyColumns));
    }

    int bucketOf(long keyHash) {
        return (int) keyHash & (buckets() - 1);
    }

    int buckets() {
        return balances.length;
    }

    boolean differs(int bucket) {
        return balances[bucket] != 0 || sourceRows[bucket] != targetRows[bucket];
    }

    long rowsIn(int bucket) {
        return Math.max(sourceRows[bucket], targetRows[bucket]);
    }

    long sourceRows() {
        return Arrays.stream(sourceRows).sum();
    }

    long targetRows() {
        return Arrays.stream(targetRows).sum();
    }
}
