package io.trailgate.cli.logdump;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts records by table and kind. */
final class Tally {
    private static final Kind[] KINDS = Kind.values();

    private final long[] total = new long[KINDS.length];
    private final Map<String, long[]> byTable = new HashMap<>();
    private long bytes;

    void add(Cursor record) {
        total[indexOf(record.kind())]++;
        bytes += record.length();
        if (record.kind() != Kind.ABANDON) {
            byTable.computeIfAbsent(record.tableName(), name -> new long[KINDS.length])[indexOf(record.kind())]++;
        }
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves this class.
    private static int indexOf(Kind kind) {
        return kind.ordinal();
    }

    long records() {
        long sum = 0;
        for (long count : total) {
            sum += count;
        }
        return sum;
    }

    long count(Kind kind) {
        return total[indexOf(kind)];
    }

    /** Each table's counts, in the order of {@link Kind}. */
    Map<String, long[]> tables() {
        return new TreeMap<>(byTable);
    }

    String text(String trail, boolean detail) {
        StringBuilder text = new StringBuilder("LogTrail " + trail + " has " + records() + " records\n");
        text.append(line("Total Data Bytes", bytes));
        counts(text, total);
        if (detail) {
            tables().forEach((table, counts) ->
                    counts(text.append('\n').append(Layout.visible(table)).append('\n'), counts));
        }
        return text.toString();
    }

    private static void counts(StringBuilder text, long[] counts) {
        for (int i = 0; i < counts.length; i++) {
            text.append(counts[i] == 0 ? "" : line(KINDS[i].label(), counts[i]));
        }
    }

    private static String line(String label, long count) {
        return String.format(Locale.ROOT, "%-20s%14d", label, count) + "\n";
    }
}
