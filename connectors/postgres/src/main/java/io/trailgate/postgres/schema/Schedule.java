package io.trailgate.postgres.schema;

import io.trailgate.core.SchemaStep.Phase;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the objects to create into dependency order, and gives each its phase. */
final class Schedule {
    private final Set<CatalogObject> created;
    private final Map<CatalogObject, Phase> phases = new HashMap<>();
    private final Set<CatalogObject> early = new HashSet<>();
    private final List<CatalogObject> order = new ArrayList<>();

    Schedule(Set<CatalogObject> created) {
        this.created = created;
        created.forEach(object -> phases.put(object, usualPhase(object)));
        created.stream().filter(object -> object.kind.joinsParent()).forEach(this::prepareJoin);
        sort();
        for (CatalogObject object : order) {
            if (isTableStructure(object) && phase(object) != Phase.FINISH) {
                needs(object)
                        .filter(need -> phase(object) == Phase.TABLES || need.kind.phase() != Phase.KEYS)
                        .forEach(this::advance);
            }
        }
        for (CatalogObject object : order) {
            if (!isTableStructure(object) && needs(object).anyMatch(need -> phase(need) != Phase.TABLES)) {
                phases.put(object, Phase.FINISH);
            }
        }
    }

    List<CatalogObject> order() {
        return order;
    }

    Phase phase(CatalogObject object) {
        return Objects.requireNonNull(phases.get(object));
    }

    /** A constraint that is NOT VALID still rejects new rows, which all loaded ones are. */
    private static Phase usualPhase(CatalogObject object) {
        return object.is(Trait.NOT_VALID) ? Phase.FINISH : object.kind.phase();
    }

    private static boolean isTableStructure(CatalogObject object) {
        return object.kind.isTable() || object.isMemberOfTable() || object.kind == Kind.DOMAIN_CHECK;
    }

    /**
     * New parents come before an heir, which may be created with INHERITS. An existing parent demands its checks of a
     * child, and would build its indexes there a second time, so the child gets both before it joins.
     */
    private void prepareJoin(CatalogObject join) {
        CatalogObject child = Objects.requireNonNull(join.parent);
        if (join.joined().allMatch(created::contains)) {
            if (join.kind == Kind.INHERITANCE) {
                join.joined().forEach(child::need);
            }
            return;
        }
        child.partitionTree()
                .flatMap(table -> table.members.stream())
                .flatMap(member -> Stream.concat(Stream.of(member), member.members.stream()))
                .filter(member -> member.is(Trait.INHERITED) && created.contains(member))
                .forEach(join::need);
        if (needs(join).anyMatch(need -> need.is(Trait.NOT_VALID))) {
            phases.put(join, Phase.FINISH);
        }
    }

    private void sort() {
        Map<CatalogObject, Long> waiting = new HashMap<>();
        Queue<CatalogObject> ready =
                new PriorityQueue<>(Comparator.<CatalogObject, Kind>comparing(object -> object.kind)
                        .thenComparingLong(object -> object.id.oid()));
        for (CatalogObject object : created) {
            long count = needs(object).count();
            waiting.put(object, count);
            if (count == 0) {
                ready.add(object);
            }
        }
        while (!ready.isEmpty()) {
            CatalogObject next = ready.remove();
            order.add(next);
            for (CatalogObject dependent : next.neededBy) {
                if (created.contains(dependent) && waiting.merge(dependent, -1L, Long::sum) == 0) {
                    ready.add(dependent);
                }
            }
        }
        if (order.size() < created.size()) {
            throw new IllegalStateException("The objects to create depend on each other in a circle");
        }
    }

    /** Moves an object, and all it needs, to before the load. */
    private void advance(CatalogObject first) {
        Deque<CatalogObject> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            CatalogObject object = pending.remove();
            if (early.add(object)) {
                phases.put(object, Phase.TABLES);
                needs(object).forEach(pending::add);
            }
        }
    }

    private Stream<CatalogObject> needs(CatalogObject object) {
        return object.needs.stream().filter(created::contains);
    }
}
