package io.trailgate.engine.verify;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Column;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The tables of each side that should hold the same rows: several where one side has partitions that the other lacks.
 * All have the same columns in the same order, the identifying ones first.
 */
record TablePair(TableName name, List<TableDefinition> source, List<TableDefinition> target) {
    /** Orders the columns alike. Binary values compare only where all types agree. */
    static TablePair of(TableName name, List<TableDefinition> source, List<TableDefinition> target) {
        List<Column> model = source.get(0).columns().stream()
                .sorted(Comparator.comparing(column -> !column.key()))
                .toList();
        TablePair pair = new TablePair(name, arrange(source, model), arrange(target, model));
        boolean alike = Stream.concat(pair.source.stream(), pair.target.stream())
                .allMatch(table -> table.binary() && types(table.columns()).equals(types(model)));
        return alike ? pair : pair.asText();
    }

    private static List<String> types(List<Column> columns) {
        return columns.stream().map(Column::nativeType).toList();
    }

    private static List<TableDefinition> arrange(List<TableDefinition> tables, List<Column> model) {
        List<TableDefinition> arranged = new ArrayList<>();
        for (TableDefinition table : tables) {
            Map<String, Column> byName = new HashMap<>();
            table.columns().forEach(column -> byName.put(column.name(), column));
            arranged.add(table.withColumns(model.stream()
                    .map(column -> requireNonNull(byName.get(column.name())))
                    .toList()));
        }
        return arranged;
    }

    TablePair asText() {
        return new TablePair(
                name,
                source.stream().map(TableDefinition::asText).toList(),
                target.stream().map(TableDefinition::asText).toList());
    }

    TableDefinition model() {
        return source.get(0);
    }
}
