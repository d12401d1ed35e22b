package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.mapping.Mapping;
import io.trailgate.trail.TrailHeader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Squares a Replicat's tables with the marks on the target. A table that it newly takes on goes on from its own mark,
 * even if the stream must go back for that, and a table that it gives up keeps a mark of how far it came.
 */
final class Tenure {
    /** The checkpoint of a stream that has not begun. */
    static final Csn NOT_BEGUN = new Csn(0);

    private final Claim claim;
    private final Applier applier;
    private final TrailHeader trail;
    private final Csn checkpoint;
    private final @Nullable Start start;
    private final Map<List<TableName>, LoadMark> stored = new HashMap<>();
    private final Map<List<TableName>, LoadMark> wanted = new LinkedHashMap<>();
    private final Map<TableName, Csn> instantiations;
    private final IdentityHashMap<Route, Csn> skipped = new IdentityHashMap<>();
    private final List<Route> unmarked = new ArrayList<>();
    private final Set<TableName> overtaken = new TreeSet<>();
    private final Map<String, Csn> fenced = new HashMap<>();
    private final Csn resume;

    /** Stops if the trail cannot bring a table up to date. The applier has locked the marks. */
    Tenure(
            Claim claim,
            Applier applier,
            TrailHeader trail,
            List<Mapping.Mapped> tables,
            Csn checkpoint,
            @Nullable Start start) {
        this.claim = claim;
        this.applier = applier;
        this.trail = trail;
        this.checkpoint = checkpoint;
        this.start = start;
        claim.marks().forEach(mark -> stored.put(List.of(mark.source(), mark.target()), mark));
        instantiations = claim.instantiations();
        Map<Long, TrailHeader.Coverage> coverage = new HashMap<>();
        trail.tables().forEach(each -> coverage.put(each.table().id(), each));
        Csn stream = streamPosition();
        IdentityHashMap<Mapping.Mapped, Csn> held = new IdentityHashMap<>();
        tables.forEach(table -> held.put(
                table,
                holds(table, requireNonNull(coverage.get(table.route().source().id())), stream)));
        Csn least = held.values().stream().reduce(Csn::min).orElse(stream);
        resume = checkpoint.equals(NOT_BEGUN) && !vouched()
                ? least
                : least.min(start == null ? stream : stream.max(start.after()));
        for (Mapping.Mapped table : tables) {
            keep(
                    table.route(),
                    requireNonNull(coverage.get(table.route().source().id())),
                    requireNonNull(held.get(table)));
        }
        stored.forEach((key, mark) -> {
            if (isOurs(mark) && mark.loadedAt() != null && !wanted.containsKey(key)) {
                wanted.put(
                        key,
                        new LoadMark(
                                mark.source(),
                                mark.target(),
                                mark.selection(),
                                mark.loadedAt().max(checkpoint),
                                ""));
            }
        });
    }

    private boolean vouched() {
        return start != null && start.kind() != Start.Kind.SKIP;
    }

    private Csn streamPosition() {
        if (start != null && vouched()) {
            return start.repeat() ? start.after() : start.after().max(checkpoint);
        }
        if (!checkpoint.equals(NOT_BEGUN)) {
            return checkpoint;
        }
        // Files that were purged before the Replicat began are a gap like any other.
        return trail.tables().stream().map(TrailHeader.Coverage::after).reduce(trail.after(), Csn::min);
    }

    /** Through which CSN the target's table is up to date. */
    private Csn holds(Mapping.Mapped table, TrailHeader.Coverage coverage, Csn stream) {
        Route route = table.route();
        LoadMark mark = stored.get(keyOf(route));
        Csn holds = mark == null ? instantiations.getOrDefault(route.target(), stream) : loadedAt(mark);
        if (mark != null && !mark.selection().equals(coverage.selection())) {
            if (!table.map().handleCollisions()) {
                throw new Problem(
                                "OTHER_SELECTION",
                                mark.target() + " was loaded with other rows or columns of " + mark.source()
                                        + " than the trail holds.",
                                "Load the whole table, or vouch for it with SET INSTANTIATION CSN, or apply with HANDLECOLLISIONS.")
                        .stop();
            }
            holds = stream;
        } else if (start != null && start.repeat()) {
            holds = stream;
        } else if (mark != null && isOurs(mark)) {
            holds = holds.max(stream);
        } else if (vouched()) {
            if (mark != null && stream.isAfter(holds)) {
                overtaken.add(route.target());
            }
            holds = holds.max(stream);
        } else if (mark == null && !instantiations.containsKey(route.target())) {
            requireNothingPassed(table, coverage);
            unmarked.add(route);
        }
        if (coverage.after().isAfter(holds)) {
            throw new Problem(
                            "TRAIL_GAP",
                            "The target holds " + route.source().name() + " through CSN " + holds
                                    + ", but the trail covers it only after CSN " + coverage.after() + ".",
                            "Load the table again. If it did not change in between, run SET INSTANTIATION CSN "
                                    + coverage.after() + " FOR " + route.target() + " on the target.")
                    .stop();
        }
        // A table that is still catching up has not come to the transaction that is to be skipped.
        return start != null && !vouched() && !stream.isAfter(holds) ? holds.max(start.after()) : holds;
    }

    /** Nothing says that a table which is mapped only now has the changes that the stream went past. */
    private void requireNothingPassed(Mapping.Mapped table, TrailHeader.Coverage coverage) {
        if (checkpoint.isAfter(coverage.after()) && !table.map().handleCollisions()) {
            TableName target = table.route().target();
            throw new Problem(
                            "TRAIL_GAP",
                            "The Replicat has come to CSN " + checkpoint + " without " + target
                                    + ", and no load of that table is recorded.",
                            "Load the table. If it holds what the source had at some CSN, run SET INSTANTIATION CSN <csn> FOR "
                                    + target + " on the target; the trail covers it after CSN " + coverage.after()
                                    + ".")
                    .stop();
        }
    }

    /** An empty table with no mark waits for a load that is at hand, since the load's Replicat may not have begun. */
    void awaitLoads(Supplier<Map<TableName, String>> loads) {
        Map<TableName, String> trails = unmarked.isEmpty() ? Map.of() : loads.get();
        for (Route route : unmarked) {
            String load = trails.get(route.source().name());
            if (load != null && applier.filled(List.of(route.target())).isEmpty()) {
                throw loading(
                        route.target() + " is empty, and its load in trail " + load + " has not been applied.",
                        "Start a Replicat on that trail. To do without the load, run PURGE EXTTRAIL " + load
                                + ", or start this Replicat with AFTERCSN.");
            }
        }
    }

    private static OutageException loading(String what, String remedy) {
        return new OutageException(new Problem("TABLE_LOADING", what, remedy), null);
    }

    /** What it has taken on trust, for the report. */
    List<String> remarks() {
        List<String> lines = new ArrayList<>();
        if (!unmarked.isEmpty()) {
            // Beside tables that were loaded, these were most likely forgotten.
            lines.add((unmarked.size() < wanted.size() ? "Warning: " : "") + "No load is recorded for "
                    + Findings.list(unmarked.stream().map(Route::target).toList())
                    + ". The rows there are taken as they are.");
        }
        if (!overtaken.isEmpty()) {
            lines.add("Warning: The position that was given lies beyond the marks of " + Findings.list(overtaken)
                    + ". Any changes in between are left out.");
        }
        return lines;
    }

    private Csn loadedAt(LoadMark mark) {
        if (mark.loadedAt() == null) {
            throw mark.stream().isEmpty()
                    ? loading(
                            "The load of " + mark.target() + " was given up half-way.",
                            "Add a Replicat on its trail, which starts the load over.")
                    : loading(mark.target() + " is still being loaded.", "Wait for its load.");
        }
        if (isOurs(mark) || mark.stream().isEmpty()) {
            return mark.loadedAt();
        }
        if (!vouched()) {
            throw taken(
                    mark, "To take over from it, stop it and start this one with AFTERCSN and the other's position.");
        }
        // The other may still run, or have come further than the user thinks.
        return mark.loadedAt()
                .max(fenced.computeIfAbsent(
                        mark.stream(), other -> applier.fence(other).orElse(NOT_BEGUN)));
    }

    static ProblemException taken(LoadMark mark, String otherwise) {
        return new Problem(
                        "TABLE_TAKEN",
                        "Another Replicat, with stream " + mark.stream() + ", writes " + mark.source() + " into "
                                + mark.target() + ". Its rows would arrive twice.",
                        "Delete that Replicat, or restart it with a MAPEXCLUDE for the table. " + otherwise)
                .stop();
    }

    /** A mark of our own that lies behind the stream says nothing, and is left as it is. */
    private void keep(Route route, TrailHeader.Coverage coverage, Csn holds) {
        LoadMark mark = stored.get(keyOf(route));
        boolean ahead = holds.isAfter(resume);
        if (ahead) {
            skipped.put(route, holds);
        }
        boolean stands = mark != null
                && isOurs(mark)
                && !ahead
                && !requireNonNull(mark.loadedAt()).isAfter(resume)
                && mark.selection().equals(coverage.selection());
        wanted.put(
                keyOf(route),
                stands
                        ? requireNonNull(mark)
                        : new LoadMark(
                                route.source().name(), route.target(), coverage.selection(), holds, claim.stream()));
    }

    private boolean isOurs(LoadMark mark) {
        return mark.stream().equals(claim.stream());
    }

    private static List<TableName> keyOf(Route route) {
        return List.of(route.source().name(), route.target());
    }

    /** Where the checkpoint must stand, together with the {@link #changedMarks}. */
    Csn resume() {
        return resume;
    }

    List<LoadMark> changedMarks() {
        return wanted.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(stored.get(entry.getKey())))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** The commits that the route's table holds already, if there are any beyond the checkpoint. */
    @Nullable
    Csn skipped(Route route) {
        return skipped.get(route);
    }

    /** Tables may stand at different CSNs, and agree with each other only from the largest on. */
    Csn completeAt() {
        return skipped.values().stream().reduce(resume, Csn::max);
    }
}
