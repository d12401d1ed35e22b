package io.trailgate.engine.verify;

import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the keys at which a pair differs, in two more readings and bounded memory. Values are compared as text. */
final class KeyFinder {
    private static final int BUCKETS = 1 << 16;
    private static final int MOST_KEYS_HELD = 250_000;
    private static final int EXAMPLES = 20;

    private static final class Key {
        final String text;
        long balance;
        long surplus;

        Key(String text) {
            this.text = text;
        }
    }

    private KeyFinder() {}

    static Verdict find(Scanner scanner, TablePair original) {
        TablePair pair = original.asText();
        Digest digest = new Digest(pair, BUCKETS);
        scanner.scan(List.of(pair), (p, onSource) -> digest.visitor(onSource));
        BitSet examined = new BitSet();
        long held = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (digest.differs(bucket)) {
                held += digest.rowsIn(bucket);
                examined.set(bucket, held <= MOST_KEYS_HELD || examined.isEmpty());
            }
        }
        Map<Long, Key> keys = new HashMap<>();
        if (!examined.isEmpty()) {
            scanner.scan(List.of(pair), (p, onSource) -> (data, row, length) -> {
                long keyHash = digest.keyHash(data, row);
                if (examined.get(digest.bucketOf(keyHash))) {
                    int sign = onSource ? 1 : -1;
                    synchronized (keys) {
                        Key key = keys.computeIfAbsent(keyHash, hash -> new Key(describe(pair.model(), data, row)));
                        key.balance += sign * RowHash.of(data, row, row + length);
                        key.surplus += sign;
                    }
                }
            });
        }
        List<Key> differing = keys.values().stream()
                .filter(key -> key.balance != 0 || key.surplus != 0)
                // Shorter first puts numbers in their order.
                .sorted(Comparator.comparingInt((Key key) -> key.text.length()).thenComparing(key -> key.text))
                .toList();
        return new Verdict(
                pair.name(),
                "",
                digest.sourceRows(),
                digest.targetRows(),
                differing.stream().limit(EXAMPLES).map(KeyFinder::difference).toList(),
                differing.stream()
                        .mapToLong(key -> Math.max(1, Math.abs(key.surplus)))
                        .sum(),
                held <= MOST_KEYS_HELD);
    }

    private static Verdict.Difference difference(Key key) {
        return new Verdict.Difference(
                key.surplus == 0 ? Verdict.Kind.CHANGED : key.surplus > 0 ? Verdict.Kind.MISSING : Verdict.Kind.EXTRA,
                key.text);
    }

    private static String describe(TableDefinition table, byte[] data, int row) {
        List<String> values = new ArrayList<>();
        for (int left = table.identifyingColumns().length, at = row; left > 0; left--, at = Row.next(data, at)) {
            values.add(Row.text(data, at));
        }
        String text = table.describeKey(values);
        return text.length() > 400 ? text.substring(0, 400) + "..." : text;
    }
}
