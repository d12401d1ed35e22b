package io.trailgate.postgres.schema;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** Chooses what to create: the missing tables, all they need, and the rest of their schemas where those are new. */
final class Selection {
    /** An object that cannot be created, and so keeps out all that needs it. */
    record Blocker(CatalogObject object, Obstacle obstacle) {}

    private final ObjectGraph graph;
    private final Obstacles obstacles;
    private final Map<CatalogObject, Set<Blocker>> verdicts = new HashMap<>();
    private final Set<CatalogObject> judging = new HashSet<>();
    private final Queue<CatalogObject> wanted = new ArrayDeque<>();

    final Set<CatalogObject> created = new LinkedHashSet<>();
    /** What the load cannot do without, whether or not it can be created. */
    final Set<CatalogObject> required = new HashSet<>();

    final Map<CatalogObject, Set<Blocker>> blocked = new LinkedHashMap<>();

    Selection(ObjectGraph graph, Obstacles obstacles, List<CatalogObject> missing, Set<String> newSchemas) {
        this.graph = graph;
        this.obstacles = obstacles;
        wanted.addAll(missing);
        for (CatalogObject object : graph.objects()) {
            if (object.parent == null && newSchemas.contains(object.schema) && !isOwnedSequence(object)) {
                wanted.add(object);
            }
        }
        while (!wanted.isEmpty()) {
            choose(wanted.remove());
        }
        missing.forEach(this::require);
    }

    /** What builds on a new object, but is itself neither in a new schema nor a member of a new table. */
    List<CatalogObject> bystanders(Target target) {
        return graph.objects().stream()
                .filter(object -> !created.contains(object) && !blocked.containsKey(object))
                .filter(object -> object.parent == null || obstacles.isPresent(object.parent))
                .filter(object -> object.kind != Kind.INDEX_PARTITION && object.kind != Kind.SEQUENCE_OWNER)
                .filter(object -> target.namesake(object) == null)
                .filter(object -> object.needs.stream()
                        .anyMatch(need ->
                                created.contains(need) && (need.kind.isTable() || object.kind == Kind.UNSUPPORTED)))
                .toList();
    }

    private void choose(CatalogObject object) {
        if (created.contains(object) || obstacles.isPresent(object)) {
            return;
        }
        Set<Blocker> blockers = blockers(object);
        if (!blockers.isEmpty()) {
            blocked.put(object, blockers);
            return;
        }
        created.add(object);
        wanted.addAll(object.needs);
        object.members.stream().filter(member -> !joinsExisting(member)).forEach(wanted::add);
        // The server records nothing of what a text body calls, yet a check or an index runs it during the load.
        BodyText.qualifiedNames(object.body).stream()
                .flatMap(name -> graph.named(name).stream())
                .filter(mentioned -> mentioned.parent == null && !mentioned.kind.isTable())
                .forEach(wanted::add);
    }

    /** An existing sequence keeps its owner, and an existing parent adopts indexes by itself. */
    private boolean joinsExisting(CatalogObject member) {
        return (member.kind == Kind.SEQUENCE_OWNER || member.kind == Kind.INDEX_PARTITION)
                && member.joined().anyMatch(obstacles::isPresent);
    }

    private static boolean isOwnedSequence(CatalogObject object) {
        return object.kind == Kind.SEQUENCE && object.neededBy.stream().anyMatch(by -> by.kind == Kind.SEQUENCE_OWNER);
    }

    private void require(CatalogObject object) {
        if (obstacles.isPresent(object) || !required.add(object) || !created.contains(object)) {
            return;
        }
        object.needs.forEach(this::require);
        object.members.stream()
                .filter(member -> member.kind == Kind.PARTITION || member.is(Trait.IDENTIFIES_ROWS))
                .forEach(this::require);
    }

    private Set<Blocker> blockers(CatalogObject object) {
        Set<Blocker> known = verdicts.get(object);
        if (known != null) {
            return known;
        }
        if (!judging.add(object)) {
            return Set.of(new Blocker(object, Obstacles.CIRCULAR));
        }
        Set<Blocker> blockers = obstacles.isPresent(object) ? Set.of() : judge(object);
        judging.remove(object);
        verdicts.put(object, blockers);
        return blockers;
    }

    private Set<Blocker> judge(CatalogObject object) {
        Optional<Obstacle> own = obstacles.to(object);
        if (own.isPresent()) {
            return Set.of(new Blocker(object, own.get()));
        }
        Set<Blocker> blockers = new LinkedHashSet<>();
        for (CatalogObject need : object.needs) {
            // Even where the target has such a table, nothing keeps the referenced rows in it.
            if (object.kind == Kind.FOREIGN_KEY && need.kind == Kind.TABLE && !obstacles.isReplicated(need)) {
                blockers.add(new Blocker(need, Obstacles.NOT_REPLICATED));
            } else {
                blockers.addAll(blockers(need));
            }
        }
        return blockers;
    }
}
