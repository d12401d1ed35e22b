package io.trailgate.postgres.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Column;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.postgres.catalog.Attribute;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.catalog.Index;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a source table's columns fit a target table. Columns pair by name, and no value may be cut or rounded. */
final class Fit {
    private static final List<String> INTEGERS = List.of("int2", "int4", "int8", "numeric");
    private static final Set<String> VARYING_TEXT = Set.of("text", "varchar");
    private static final Set<String> GROWING = Set.of("varbit", "time", "timetz", "timestamp", "timestamptz");

    /** What a modifier adds to a length or precision. */
    private static final int MODIFIER_BASE = 4;

    private final Route route;
    private final Table table;
    private final Map<String, Attribute> byName = new HashMap<>();

    Fit(Route route, Table table) {
        this.route = route;
        this.table = table;
        table.attributes().forEach(attribute -> byName.put(attribute.name(), attribute));
    }

    Route route() {
        return route;
    }

    Table table() {
        return table;
    }

    Column source(int column) {
        return route.source().columns().get(column);
    }

    /** The target's column for the source's; there is one if there are no {@link #problems}. */
    Attribute target(int column) {
        return requireNonNull(byName.get(source(column).name()));
    }

    boolean sameTypes() {
        return IntStream.range(0, route.source().columns().size())
                .allMatch(i -> source(i).nativeType().equals(target(i).type().nativeName()));
    }

    /** The columns that the target fills by itself. */
    List<Attribute> ownColumns() {
        Set<String> carried =
                route.source().columns().stream().map(Column::name).collect(Collectors.toSet());
        return table.attributes().stream()
                .filter(attribute -> !attribute.isGenerated() && !carried.contains(attribute.name()))
                .toList();
    }

    private Set<Integer> keyNumbers() {
        return Arrays.stream(route.source().identifyingColumns())
                .mapToObj(i -> target(i).number())
                .collect(Collectors.toSet());
    }

    /** Whether an index starts with this column of the source. */
    boolean searchable(int column) {
        int number = target(column).number();
        return table.indexes().stream()
                .anyMatch(index -> index.searchable() && index.columns().get(0) == number);
    }

    TableWriter.Traits traits() {
        Set<Integer> key = route.source().keyless() ? Set.of() : keyNumbers();
        Predicate<Index> onKey = index -> index.identifies() && key.containsAll(index.columns());
        return new TableWriter.Traits(
                table.indexes().stream().anyMatch(onKey),
                // A partition may have constraints of its own.
                table.relation().partitioned()
                        || table.indexes().stream().anyMatch(index -> index.restricts() && !onKey.test(index)),
                !ownColumns().isEmpty(),
                !table.reactions().inReplica().isEmpty());
    }

    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        for (Column column : route.source().columns()) {
            Attribute target = byName.get(column.name());
            if (target == null) {
                problems.add(problem(column.name(), "is missing", "Add it with the source's type."));
            } else if (target.isGenerated()) {
                problems.add(problem(
                        column.name(), "is generated, but the source's is not", alter(target) + " DROP EXPRESSION;"));
            } else if (!holdsAll(column, target)) {
                problems.add(problem(
                        column.name(),
                        "has a type, " + target.type().sql() + ", that may not hold every value of the source's "
                                + column.nativeType().replace("user:", "") + " exactly",
                        alter(target) + " TYPE ...; -- the source's type, with at least its length"));
            }
        }
        List<String> generated = Definitions.generatedColumns(route.source());
        for (String name : generated) {
            if (!byName.containsKey(name) || !byName.get(name).isGenerated()) {
                problems.add(problem(
                        name, "is not generated, and the log does not hold its values", "Define it as on the source."));
            }
        }
        for (Attribute own : ownColumns()) {
            if (!own.filledByItself() && !generated.contains(own.name())) {
                problems.add(problem(
                        own.name(),
                        "needs a value, but the source has no such column",
                        alter(own) + " DROP NOT NULL;"));
            }
        }
        return problems;
    }

    /** For a table without {@link #problems} that is past its load. */
    Optional<Problem> missingIndex() {
        int[] key = route.source().identifyingColumns();
        if (route.source().keyless() || Arrays.stream(key).anyMatch(this::searchable)) {
            return Optional.empty();
        }
        return Optional.of(new Problem(
                "TABLE_MISMATCH",
                "The target's " + table.name() + " has no index on the source's key, so each change would scan it.",
                "CREATE INDEX ON " + Sql.name(table.name())
                        + Arrays.stream(key)
                                .mapToObj(i -> Sql.name(source(i).name()))
                                .collect(Collectors.joining(", ", " (", ");"))));
    }

    private Problem problem(String column, String what, String remedy) {
        return new Problem(
                "TABLE_MISMATCH",
                "Column " + TableName.show(column) + " of the target's " + table.name() + " " + what + ".",
                remedy);
    }

    private String alter(Attribute column) {
        return "ALTER TABLE " + Sql.name(table.name()) + " ALTER " + Sql.name(column.name());
    }

    /** Only widenings after which a value prints as before. */
    private static boolean holdsAll(Column source, Attribute target) {
        String from = source.nativeType();
        String to = target.type().nativeName();
        int was = source.modifier();
        int is = target.modifier();
        boolean roomier = is < 0 || (was >= 0 && is >= was);
        if (VARYING_TEXT.contains(from) && VARYING_TEXT.contains(to)) {
            return roomier;
        }
        if (!from.equals(to)) {
            return INTEGERS.contains(from) && INTEGERS.indexOf(to) > INTEGERS.indexOf(from) && is < 0;
        }
        if (from.equals("numeric")) {
            // The precision is in the upper half, the scale in the lower.
            return roomier && (is < 0 || (short) (is - MODIFIER_BASE) == (short) (was - MODIFIER_BASE));
        }
        return is == was || (GROWING.contains(from) && roomier);
    }
}
