package io.trailgate.core;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A table that holds rows, as its changes are carried.
 *
 * @param id stays the same when the table is renamed
 * @param container the database within the source's log
 * @param ancestors for a partition, the tables above it, nearest first
 * @param notes what the source's connector needs to recognise the table later
 */
public record TableDefinition(
        long id,
        String container,
        TableName name,
        List<TableName> ancestors,
        List<Column> columns,
        Map<String, String> notes) {

    /** Without a key a table is a multiset, and a row is known by all its values. */
    public boolean keyless() {
        return columns.stream().noneMatch(Column::key);
    }

    /** The positions of the columns that tell which row a change means, ascending. */
    public int[] identifyingColumns() {
        boolean all = keyless();
        return IntStream.range(0, columns.size())
                .filter(i -> all || columns.get(i).key())
                .toArray();
    }

    public boolean binary() {
        return columns.stream().allMatch(column -> column.encoding() == Encoding.BINARY);
    }

    public TableDefinition asText() {
        return withColumns(columns.stream()
                .map(column -> column.withEncoding(Encoding.TEXT))
                .toList());
    }

    public TableDefinition withColumns(List<Column> others) {
        return new TableDefinition(id, container, name, ancestors, others, notes);
    }

    /** Names a row for people, given the text of its identifying values, such as {@code (id) = (7)}. */
    public String describeKey(List<String> values) {
        int longest = 80;
        return Arrays.stream(identifyingColumns())
                        .mapToObj(i -> TableName.show(columns.get(i).name()))
                        .collect(Collectors.joining(", ", "(", ")"))
                + values.stream()
                        .map(value -> value.length() > longest ? value.substring(0, longest) + "..." : value)
                        .map(value -> value.replaceAll("\\p{Cc}", "?"))
                        .collect(Collectors.joining(", ", " = (", ")"));
    }
}
