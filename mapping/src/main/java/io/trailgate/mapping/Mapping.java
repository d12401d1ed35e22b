package io.trailgate.mapping;

import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Route;
import io.trailgate.core.settings.NamePattern;
import io.trailgate.core.settings.TableMap;
import io.trailgate.core.settings.TablePattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which target table gets the rows of which source table, by a Replicat's MAP statements. */
public final class Mapping {
    /** A route, with the statement that made it. */
    public record Mapped(Route route, TableMap map) {}

    private final List<TableMap> maps;
    private final List<TablePattern> excluded;

    public Mapping(List<TableMap> maps, List<TablePattern> excluded) {
        this.maps = maps;
        this.excluded = excluded;
    }

    /** Every table keeps its name, except in the schemas that the renames move. */
    public static Mapping mirror(List<TableMap> schemaRenames) {
        List<TableMap> maps = new ArrayList<>(schemaRenames);
        maps.add(new TableMap(TablePattern.ALL, TablePattern.ALL, TableMap.Truncates.APPLY));
        return new Mapping(maps, List.of());
    }

    public List<TableMap> maps() {
        return maps;
    }

    /**
     * Where a table's rows go, if anywhere. The catch-all {@code *.*} yields to any other statement. A partition that
     * the target lacks goes to the nearest ancestor that it has.
     */
    private List<Mapped> map(TableDefinition table, Set<TableName> targetTables) {
        if (excluded.stream().anyMatch(pattern -> pattern.covers(table.name(), table.ancestors()))) {
            return List.of();
        }
        List<TableMap> matching = maps.stream()
                .filter(map -> map.source().covers(table.name(), table.ancestors()))
                .toList();
        boolean named = matching.stream().anyMatch(map -> !map.source().equals(TablePattern.ALL));
        Map<TableName, Mapped> byTarget = new LinkedHashMap<>();
        for (TableMap map : matching) {
            if (!named || !map.source().equals(TablePattern.ALL)) {
                TableName target = Stream.concat(Stream.of(table.name()), table.ancestors().stream())
                        .map(name -> targetName(map, name))
                        .filter(targetTables::contains)
                        .findFirst()
                        .orElse(targetName(map, table.name()));
                byTarget.putIfAbsent(target, new Mapped(new Route(table, target), map));
            }
        }
        return List.copyOf(byTarget.values());
    }

    public List<Mapped> map(List<TableDefinition> tables, Set<TableName> targetTables) {
        return tables.stream()
                .flatMap(table -> map(table, targetTables).stream())
                .toList();
    }

    public List<Route> routes(List<TableDefinition> tables, Set<TableName> targetTables) {
        return map(tables, targetTables).stream().map(Mapped::route).toList();
    }

    /** The schemas of these routes that have another name on the target. */
    public static Map<String, String> schemaRenames(List<Route> routes) {
        Map<String, String> renames = new TreeMap<>();
        for (Route route : routes) {
            String from = route.source().name().schema();
            boolean intoAncestor =
                    !route.target().name().equals(route.source().name().name());
            if (!intoAncestor && !from.equals(route.target().schema())) {
                renames.put(from, route.target().schema());
            }
        }
        return renames;
    }

    private static TableName targetName(TableMap map, TableName source) {
        // A partition may live in another schema than the table that the statement names.
        boolean schemaMeant = map.source().schema().matches(source.schema())
                || !map.target().table().equals(NamePattern.ANY);
        return new TableName(
                schemaMeant ? resolve(map.target().schema(), source.schema()) : source.schema(),
                resolve(map.target().table(), source.name()));
    }

    private static String resolve(NamePattern part, String sourcePart) {
        if (part.equals(NamePattern.ANY)) {
            return sourcePart;
        }
        return part.quoted() ? part.text() : part.text().toLowerCase(Locale.ROOT);
    }
}
