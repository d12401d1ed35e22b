package io.trailgate.engine.verify;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Column;
import io.trailgate.core.Findings;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.mapping.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two quiet databases. One reading of both settles the equal tables; only the others are read again. */
public final class Verifier {
    private Verifier() {}

    /** One verdict per table, in order of name. */
    public static List<Verdict> compare(
            Source source, Source target, TableSelection selection, Mapping mapping, int jobs) {
        Map<TableName, List<TableDefinition>> onTarget = new HashMap<>();
        List<TableDefinition> targetTables = target.tables(TableSelection.ALL);
        for (TableDefinition table : targetTables) {
            Stream.concat(Stream.of(table.name()), table.ancestors().stream())
                    .forEach(name -> onTarget.computeIfAbsent(name, n -> new ArrayList<>())
                            .add(table));
        }
        List<Route> routes = mapping.routes(source.tables(selection), onTarget.keySet());
        Map<TableName, List<TableDefinition>> onSource = new TreeMap<>();
        routes.forEach(route ->
                onSource.computeIfAbsent(route.target(), n -> new ArrayList<>()).add(route.source()));

        List<Verdict> verdicts = new ArrayList<>();
        List<TablePair> pairs = new ArrayList<>();
        onSource.forEach((name, sources) -> {
            // A partition that is compared by itself does not count towards its parent as well.
            List<TableDefinition> targets = onTarget.getOrDefault(name, List.of()).stream()
                    .filter(table -> table.name().equals(name) || !onSource.containsKey(table.name()))
                    .toList();
            String obstacle = onTarget.containsKey(name) ? missingColumns(sources, targets) : "not on the target";
            if (obstacle.isEmpty()) {
                pairs.add(TablePair.of(name, sources, targets));
            } else {
                verdicts.add(Verdict.obstructed(name, obstacle));
            }
        });
        Map<String, String> renames = Mapping.schemaRenames(routes);
        for (TableDefinition table : targetTables) {
            if (!onSource.containsKey(table.name())
                    && table.ancestors().stream().noneMatch(onSource::containsKey)
                    && selection.selects(
                            sourceName(table.name(), renames),
                            table.ancestors().stream()
                                    .map(name -> sourceName(name, renames))
                                    .toList())
                    && !renames.containsKey(table.name().schema())) {
                verdicts.add(Verdict.obstructed(table.name(), "not on the source"));
            }
        }
        verdicts.addAll(compareRows(source, target, pairs, jobs));
        verdicts.sort(Comparator.comparing(Verdict::table));
        return verdicts;
    }

    private static TableName sourceName(TableName onTarget, Map<String, String> renames) {
        return renames.entrySet().stream()
                .filter(rename -> rename.getValue().equals(onTarget.schema()))
                .map(rename -> new TableName(rename.getKey(), onTarget.name()))
                .findFirst()
                .orElse(onTarget);
    }

    private static String missingColumns(List<TableDefinition> sources, List<TableDefinition> targets) {
        Set<String> missing = new LinkedHashSet<>();
        Set<String> wanted = new LinkedHashSet<>();
        sources.forEach(table -> table.columns().forEach(column -> wanted.add(column.name())));
        for (List<TableDefinition> side : List.of(sources, targets)) {
            for (TableDefinition table : side) {
                Set<String> present = table.columns().stream().map(Column::name).collect(Collectors.toSet());
                wanted.stream().filter(name -> !present.contains(name)).forEach(missing::add);
            }
        }
        return missing.isEmpty() ? "" : "the target lacks the columns " + Findings.list(missing);
    }

    private static List<Verdict> compareRows(Source source, Source target, List<TablePair> pairs, int jobs) {
        try (Snapshot ofSource = source.snapshot(
                        pairs.stream().flatMap(pair -> pair.source().stream()).toList());
                Snapshot ofTarget = target.snapshot(
                        pairs.stream().flatMap(pair -> pair.target().stream()).toList())) {
            Scanner scanner = new Scanner(ofSource, ofTarget, jobs);
            Map<TableName, Digest> digests = new HashMap<>();
            pairs.forEach(pair -> digests.put(pair.name(), new Digest(pair, 1)));
            scanner.scan(
                    pairs,
                    (pair, onSource) -> requireNonNull(digests.get(pair.name())).visitor(onSource));
            List<Verdict> verdicts = new ArrayList<>();
            for (TablePair pair : pairs) {
                Digest digest = requireNonNull(digests.get(pair.name()));
                verdicts.add(
                        digest.differs(0)
                                ? KeyFinder.find(scanner, pair)
                                : new Verdict(
                                        pair.name(), "", digest.sourceRows(), digest.targetRows(), List.of(), 0, true));
            }
            return verdicts;
        }
    }
}
