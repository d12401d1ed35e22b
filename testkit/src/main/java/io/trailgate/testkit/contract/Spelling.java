package io.trailgate.testkit.contract;

import io.trailgate.core.Change;
import io.trailgate.core.Column;
import io.trailgate.core.Encoding;
import io.trailgate.core.Operation;
import io.trailgate.core.Row;
import io.trailgate.core.TableDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts rows and change records into words that are the same for every engine. */
record Spelling(Fixture fixture, List<TableDefinition> tables) {
    /** Such as {@code INSERT item 1|a}, {@code UPDATE item 1 to 2|b} and {@code DELETE item 2}. */
    String change(byte[] data, int change) {
        Operation operation = Change.operation(data, change);
        if (operation == Operation.TRUNCATE) {
            return Arrays.stream(Change.truncatedTables(data, change))
                    .mapToObj(table -> name(tables.get(table)))
                    .collect(Collectors.joining(" ", "TRUNCATE ", ""));
        }
        TableDefinition table = tables.get(Change.table(data, change));
        String key = values(table, data, Change.oldKey(change), Arrays.stream(table.identifyingColumns()));
        String start = operation + " " + name(table) + " ";
        if (operation == Operation.DELETE) {
            return start + key;
        }
        return start
                + (operation == Operation.UPDATE ? key + " to " : "")
                + row(table, data, Change.after(data, change));
    }

    String row(TableDefinition table, byte[] data, int row) {
        return values(table, data, row, IntStream.range(0, table.columns().size()));
    }

    private String values(TableDefinition table, byte[] data, int row, IntStream columns) {
        return columns.mapToObj(i -> value(table.columns().get(i), data, Row.field(data, row, i)))
                .collect(Collectors.joining("|"));
    }

    private String value(Column column, byte[] data, int field) {
        return switch (Row.length(data, field)) {
            case Row.NULL -> "NULL";
            case Row.UNCHANGED -> "UNCHANGED";
            case Row.ABSENT -> "ABSENT";
            default ->
                column.encoding() == Encoding.TEXT
                        ? Row.text(data, field)
                        : fixture.decode(column, Arrays.copyOfRange(data, field + 4, Row.next(data, field)));
        };
    }

    private static String name(TableDefinition table) {
        return table.name().name().toLowerCase(Locale.ROOT);
    }
}
