package io.trailgate.postgres.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Column;
import io.trailgate.core.Encoding;
import io.trailgate.core.Findings;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.postgres.session.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes definitions of tables, and notices when a table no longer fits one. */
public final class Definitions {
    // The notes that a definition carries. They are stored in trails.
    private static final String TYPES = "types";
    private static final String GENERATED = "generated";
    private static final String STORAGE = "storage";
    private static final String TYPE_PARTS = "type parts";
    private static final String KIND = "kind";

    /** A column as the log's Relation message describes it. */
    public record LoggedColumn(String name, long typeOid, int modifier) {}

    private Definitions() {}

    public static List<TableDefinition> of(Session session, List<Table> tables) {
        String database = session.value("SELECT current_database()");
        return tables.stream().map(table -> of(table, database)).toList();
    }

    /** Generated columns are left out: the target computes them. */
    public static TableDefinition of(Table table, String database) {
        List<Attribute> carried = carried(table);
        Encoding encoding =
                carried.stream().allMatch(a -> a.type().travelsInBinary()) ? Encoding.BINARY : Encoding.TEXT;
        List<Integer> key = table.key();
        return new TableDefinition(
                table.relation().oid(),
                database,
                table.name(),
                table.relation().ancestors(),
                carried.stream()
                        .map(a -> new Column(
                                a.number(),
                                a.name(),
                                a.type().portable(),
                                a.type().nativeName(),
                                a.modifier(),
                                encoding,
                                key.contains(a.number())))
                        .toList(),
                Map.of(
                        TYPES,
                        types(logged(table)),
                        GENERATED,
                        table.attributes().stream()
                                .filter(Attribute::isGenerated)
                                .map(Attribute::name)
                                .collect(Collectors.joining("\0")),
                        STORAGE,
                        table.storage().toString(),
                        TYPE_PARTS,
                        digest(table.typeParts()),
                        KIND,
                        table.relation().view() ? "view" : "table"));
    }

    public static boolean isView(TableDefinition table) {
        return "view".equals(table.notes().get(KIND));
    }

    /** As it was when the definition was made. */
    public static Storage storage(TableDefinition table) {
        return Storage.parse(table.notes().getOrDefault(STORAGE, "0/0/0"));
    }

    public static List<String> generatedColumns(TableDefinition table) {
        String names = table.notes().getOrDefault(GENERATED, "");
        return names.isEmpty() ? List.of() : List.of(names.split("\0", -1));
    }

    /** How a table, as the log would show it, differs from its definition; it continues a sentence. */
    public static Optional<String> loggedDifference(TableDefinition was, TableName name, List<LoggedColumn> columns) {
        if (!name.equals(was.name())) {
            return Optional.of("was renamed to " + name);
        }
        List<String> before = was.columns().stream().map(Column::name).toList();
        List<String> now = columns.stream().map(LoggedColumn::name).toList();
        if (!before.equals(now)) {
            List<String> gained = now.stream().filter(c -> !before.contains(c)).toList();
            List<String> lost = before.stream().filter(c -> !now.contains(c)).toList();
            return Optional.of("has other columns than before"
                    + (gained.isEmpty() ? "" : ", new: " + Findings.list(gained))
                    + (lost.isEmpty() ? "" : ", gone: " + Findings.list(lost)));
        }
        String[] types = was.notes().getOrDefault(TYPES, "").split(" ", -1);
        return IntStream.range(0, columns.size())
                .filter(i -> !types[i].equals(types(List.of(columns.get(i)))))
                .mapToObj(i -> "has another type in column " + TableName.show(now.get(i)))
                .findFirst();
    }

    public static List<LoggedColumn> logged(Table table) {
        return carried(table).stream()
                .map(a -> new LoggedColumn(a.name(), a.typeOid(), a.declaredModifier()))
                .toList();
    }

    /** A difference that the log would never show, between a definition and a table with the same columns. */
    public static Optional<String> unloggedDifference(TableDefinition was, Table table) {
        TableDefinition now = of(table, was.container());
        if (!now.ancestors().equals(was.ancestors())) {
            return Optional.of("was attached, detached, or had its parent renamed");
        }
        if (!ids(now, column -> true).equals(ids(was, column -> true))) {
            return Optional.of("had a column dropped and added again");
        }
        if (!generatedColumns(now).equals(generatedColumns(was))) {
            return Optional.of("has other generated columns than before");
        }
        if (!keyStillHolds(was, table)) {
            return Optional.of("has another key or replica identity than before");
        }
        if (!typesStillHold(was, table)) {
            return Optional.of(
                    "has other values than before, as an enum label was renamed or a composite type altered");
        }
        return Optional.empty();
    }

    /** Labels that were added since come last, and change no stored value. */
    private static boolean typesStillHold(TableDefinition was, Table table) {
        String then = was.notes().getOrDefault(TYPE_PARTS, digest(List.of()));
        int count = Integer.parseInt(then.substring(0, then.indexOf(' ')));
        return then.equals(digest(table.typeParts().stream().limit(count).toList()));
    }

    private static String digest(List<String> parts) {
        return parts.size() + " "
                + UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8));
    }

    private static boolean keyStillHolds(TableDefinition was, Table table) {
        Set<Integer> key = ids(was, Column::key);
        if (table.identity() != 'f') {
            return table.identified() && key.equals(Set.copyOf(table.key()));
        }
        return key.isEmpty()
                || table.indexes().stream()
                        .anyMatch(index -> table.usableAsKey(index) && key.containsAll(index.columns()));
    }

    private static Set<Integer> ids(TableDefinition table, Predicate<Column> which) {
        return table.columns().stream().filter(which).map(Column::id).collect(Collectors.toSet());
    }

    private static List<Attribute> carried(Table table) {
        return table.attributes().stream().filter(a -> !a.isGenerated()).toList();
    }

    private static String types(List<LoggedColumn> columns) {
        return columns.stream().map(c -> c.typeOid() + ":" + c.modifier()).collect(Collectors.joining(" "));
    }
}
