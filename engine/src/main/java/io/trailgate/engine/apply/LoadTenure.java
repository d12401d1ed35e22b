package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.TrailHeader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The marks of a Replicat that applies a load trail: loading before the first row, and loaded with the last. */
final class LoadTenure {
    /** In place of a selection: the table had rows of its own, so an unfinished load cannot be undone by emptying it. */
    private static final String MIXED = "(mixed with earlier rows)";

    private final Claim claim;
    private final List<Mapping.Mapped> tables;
    private final Map<Long, TrailHeader.Coverage> coverage = new HashMap<>();

    LoadTenure(Claim claim, TrailHeader trail, List<Mapping.Mapped> tables) {
        this.claim = claim;
        this.tables = tables;
        trail.tables().forEach(each -> coverage.put(each.table().id(), each));
    }

    /** Takes the tables, and removes what an unfinished attempt left in them. */
    void begin(Applier applier) {
        Set<TableName> targets =
                tables.stream().map(table -> table.route().target()).collect(Collectors.toSet());
        Set<TableName> unfinished = new HashSet<>();
        applier.lockMarks();
        List<LoadMark> marks = claim.marks();
        for (LoadMark mark : marks) {
            if (targets.contains(mark.target())) {
                if (!mark.stream().isEmpty() && !mark.stream().equals(claim.stream())) {
                    throw Tenure.taken(mark, "It goes on from the load when the table is given back to it.");
                }
                if (mark.loadedAt() == null && !mark.selection().equals(MIXED)) {
                    unfinished.add(mark.target());
                }
            }
        }
        // Emptying a table that others write too would take their rows.
        unfinished.removeAll(
                applier.shared(tables.stream().map(Mapping.Mapped::route).toList()));
        Set<TableName> filled = applier.filled(
                targets.stream().filter(table -> !unfinished.contains(table)).toList());
        List<TableName> refused = tables.stream()
                .filter(table -> filled.contains(table.route().target())
                        && (!table.map().handleCollisions() || repeatsKeyless(table.route(), marks)))
                .map(table -> table.route().target())
                .distinct()
                .toList();
        if (!refused.isEmpty()) {
            throw new Problem(
                            "TARGET_NOT_EMPTY",
                            "The target already has rows in " + Findings.list(refused) + ", which a load would double.",
                            "Empty those tables, or leave them out with MAPEXCLUDE, and start the Replicat again.")
                    .stop();
        }
        applier.saveMarks(tables.stream()
                .map(Mapping.Mapped::route)
                .map(route -> new LoadMark(
                        route.source().name(),
                        route.target(),
                        filled.contains(route.target()) ? MIXED : "",
                        null,
                        claim.stream()))
                .toList());
        applier.commit();
        // This can take long, so no other stream is kept waiting for it.
        applier.empty(unfinished);
        applier.commit();
    }

    /** With no key, a row that an earlier load brought cannot be told from a new one. Only other parts may follow. */
    private boolean repeatsKeyless(Route route, List<LoadMark> marks) {
        String part = requireNonNull(coverage.get(route.source().id())).selection();
        return route.source().keyless()
                && marks.stream()
                        .anyMatch(mark -> mark.source().equals(route.source().name())
                                && mark.target().equals(route.target())
                                && (part.isEmpty() || List.of("", MIXED, part).contains(mark.selection())));
    }

    /** A table that was mapped only after the first rows would lack them, and one that left would never be finished. */
    void requireSameTables() {
        Set<List<TableName>> begun = claim.marks().stream()
                .filter(mark -> mark.stream().equals(claim.stream()))
                .map(mark -> List.of(mark.source(), mark.target()))
                .collect(Collectors.toSet());
        Set<List<TableName>> mapped = tables.stream()
                .map(table ->
                        List.of(table.route().source().name(), table.route().target()))
                .collect(Collectors.toSet());
        if (!begun.equals(mapped)) {
            throw new Problem(
                            "OTHER_SELECTION",
                            "The Replicat maps other tables than when it began this load.",
                            "Restore its MAP statements. Or delete it and add it again, which starts the load over.")
                    .stop();
        }
    }

    /** In the transaction of the last rows. The marks belong to no stream, so that any Replicat can go on from them. */
    void end(Applier applier) {
        List<LoadMark> marks = new ArrayList<>();
        for (Mapping.Mapped table : tables) {
            TrailHeader.Coverage loaded =
                    requireNonNull(coverage.get(table.route().source().id()));
            marks.add(new LoadMark(
                    loaded.table().name(), table.route().target(), loaded.selection(), loaded.after(), ""));
        }
        applier.saveMarks(marks);
    }
}
