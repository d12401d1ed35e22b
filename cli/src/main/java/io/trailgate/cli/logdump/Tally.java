package io.trailgate.cli.logdump;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Counts records by table and kind. */
final class Tally {
    private final Counts total = new Counts();
    private final Map<String, Counts> byTable = new HashMap<>();
    private long records;
    private long bytes;

    /** How many there are of each kind. */
    static final class Counts {
        private final Map<Kind, long[]> byKind = new EnumMap<>(Kind.class);

        private void add(Kind kind) {
            byKind.computeIfAbsent(kind, first -> new long[1])[0]++;
        }

        long of(Kind kind) {
            return byKind.getOrDefault(kind, new long[1])[0];
        }

        private void appendTo(StringBuilder text) {
            byKind.forEach((kind, count) -> text.append(line(kind.label(), count[0])));
        }
    }

    void add(Cursor record) {
        records++;
        bytes += record.length();
        total.add(record.kind());
        if (record.kind() != Kind.ABANDON) {
            byTable.computeIfAbsent(record.tableName(), name -> new Counts()).add(record.kind());
        }
    }

    long records() {
        return records;
    }

    Counts total() {
        return total;
    }

    Map<String, Counts> tables() {
        return new TreeMap<>(byTable);
    }

    String text(String trail, boolean detail) {
        StringBuilder text = new StringBuilder("LogTrail " + trail + " has " + records + " records\n");
        total.appendTo(text.append(line("Total Data Bytes", bytes)));
        if (detail) {
            tables().forEach((table, counts) -> counts.appendTo(
                    text.append('\n').append(Layout.visible(table)).append('\n')));
        }
        return text.toString();
    }

    private static String line(String label, long count) {
        return String.format(Locale.ROOT, "%-20s%14d", label, count) + "\n";
    }
}
