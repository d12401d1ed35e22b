package io.trailgate.cli.logdump;

import io.trailgate.core.Column;
import io.trailgate.core.Commit;
import io.trailgate.trail.FileScan;
import io.trailgate.trail.TrailHeader;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Lays records out as text, with the switches that Logdump has for that. */
final class Layout {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu/MM/dd HH:mm:ss.SSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    boolean recordHeader;
    boolean detail;
    boolean tokens;
    int longestValue = 200;

    private Instant lastTime = Instant.EPOCH;
    private String lastTimeText = time(lastTime);

    /** Logdump parts milliseconds from microseconds. */
    private static String time(Instant time) {
        StringBuilder text = new StringBuilder(TIME.format(time));
        return text.insert(text.length() - 3, '.').toString();
    }

    private String timeOf(Cursor record) {
        Instant time = record.time();
        if (!time.equals(lastTime)) {
            lastTime = time;
            lastTimeText = time(time);
        }
        return lastTimeText;
    }

    /** One line, for a listing. */
    void line(Cursor record, StringBuilder out) {
        out.append(timeOf(record)).append(" CSN ").append(record.csn());
        out.append(" Seq ").append(record.scan().header().sequence());
        out.append(" RBA ").append(record.scan().blockStart());
        out.append(' ').append(record.kind().label()).append(' ').append(subject(record));
        List<Cursor.Field> before = record.before();
        List<Cursor.Field> after = record.after();
        row(out, " ", before);
        row(out, before.isEmpty() ? " " : " -> ", after);
        out.append('\n');
    }

    private static String subject(Cursor record) {
        return record.kind() == Kind.ABANDON
                ? "(the changes of this transaction so far are void)"
                : visible(record.tableName());
    }

    private void row(StringBuilder out, String lead, List<Cursor.Field> fields) {
        if (fields.isEmpty()) {
            return;
        }
        String separator = lead + "(";
        for (Cursor.Field field : fields) {
            out.append(separator).append(visible(field.column().name())).append('=');
            value(out, field);
            separator = ", ";
        }
        out.append(')');
    }

    private void value(StringBuilder out, Cursor.Field field) {
        String text = field.text();
        if (text == null) {
            out.append(field.unchanged() ? "UNCHANGED" : "NULL");
            return;
        }
        boolean cut = text.length() > longestValue;
        String shown = visible(cut ? text.substring(0, longestValue) : text);
        switch (field.column().type()) {
            case BOOLEAN, INTEGER, DECIMAL, FLOAT -> out.append(shown);
            default -> out.append('\'').append(shown.replace("'", "''")).append('\'');
        }
        out.append(cut ? "..." : "");
    }

    /** Several lines, as Logdump's NEXT gives them. */
    String record(Cursor record) {
        FileScan scan = record.scan();
        StringBuilder out = new StringBuilder("\n");
        if (recordHeader) {
            int place = scan.startsTransaction() ? (scan.endsTransaction() ? 3 : 0) : (scan.endsTransaction() ? 2 : 1);
            out.append("_".repeat(67)).append('\n');
            out.append(pair("RecLength", record.length(), "IO Time", timeOf(record)));
            out.append(pair("IOType", record.kind().ioType(), "BeforeAfter", record.kind() == Kind.DELETE ? "B" : "A"));
            out.append(pair(
                    "TransInd",
                    "(x0" + place + ")",
                    "AuditPos",
                    Long.toUnsignedString(record.csn().number())));
            out.append('\n');
        }
        out.append(String.format(
                Locale.ROOT,
                "%s %-8s Len %5d RBA %d",
                timeOf(record),
                record.kind().label(),
                record.length(),
                scan.blockStart()));
        out.append(record.kind() == Kind.ABANDON ? "\n" : "\nName: ")
                .append(subject(record))
                .append('\n');
        image(out, "Before Image:", record.before());
        image(out, "After  Image:", record.after());
        if (tokens) {
            Commit commit = scan.commit();
            out.append("GGS tokens:\n").append(field("LOGCSN", record.csn())).append(field("TRANID", commit.xid()));
            out.append(commit.origin().isEmpty() ? "" : field("ORIGIN", commit.origin()));
        }
        return out.toString();
    }

    private void image(StringBuilder out, String title, List<Cursor.Field> fields) {
        if (fields.isEmpty()) {
            return;
        }
        out.append(title);
        if (detail) {
            for (Cursor.Field field : fields) {
                out.append(String.format(
                        Locale.ROOT,
                        "\nColumn %5d, Len %5d  %s = ",
                        field.index(),
                        Math.max(0, field.length()),
                        describe(field.column())));
                value(out, field);
            }
        } else {
            row(out, " ", fields);
        }
        out.append('\n');
    }

    static String fileHeader(TrailHeader header, boolean columns) {
        StringBuilder out = new StringBuilder("FileHeader\n")
                .append(field("Trail", header.trailId()))
                .append(field("Sequence", header.sequence()))
                .append(field("Writer", header.writer()))
                .append(field("Source", header.source()))
                .append(header.load() ? field("Holds", "a load") : field("After CSN", header.after()));
        for (TrailHeader.Coverage coverage : header.tables()) {
            out.append(field(
                    "Table",
                    coverage.table().name() + (header.load() ? " at CSN " : " after CSN ") + coverage.after()));
            if (columns) {
                coverage.table().columns().forEach(column -> out.append(field("  Column", describe(column))));
            }
        }
        return out.toString();
    }

    private static String describe(Column column) {
        return visible(column.name() + " " + column.nativeType()) + (column.key() ? " key" : "");
    }

    private static String pair(String left, Object leftValue, String right, Object rightValue) {
        return String.format(Locale.ROOT, "%-11s: %10s    %-12s: %s", left, leftValue, right, rightValue) + "\n";
    }

    private static String field(String name, Object value) {
        return String.format(Locale.ROOT, "  %-11s: %s", name, visible(value.toString())) + "\n";
    }

    /** Spells out control characters, which a terminal would obey. */
    static String visible(String text) {
        int clean = 0;
        while (clean < text.length() && !Character.isISOControl(text.charAt(clean))) {
            clean++;
        }
        if (clean == text.length()) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        text.chars()
                .forEach(c ->
                        out.append(Character.isISOControl(c) ? String.format("<U+%04X>", c) : Character.toString(c)));
        return out.toString();
    }
}
