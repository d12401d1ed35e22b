package io.trailgate.postgres.schema;

import io.trailgate.core.Findings;
import io.trailgate.core.SchemaStep.Phase;
import io.trailgate.core.TableName;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Tells the user what will be created, what will not, and what must be mended first. */
final class Report {
    private final Target target;
    private final Findings findings;
    private final Map<String, Set<String>> notes = new LinkedHashMap<>();
    private final Set<String> owners = new TreeSet<>();
    private final Set<String> missingRoles = new TreeSet<>();

    Report(Target target, Findings findings) {
        this.target = target;
        this.findings = findings;
    }

    /** Names an object under a heading that says what is not carried. */
    void note(String heading, CatalogObject object) {
        notes.computeIfAbsent(heading, key -> new LinkedHashSet<>()).add(target.label(object));
    }

    void ownerNotCarried(String owner) {
        owners.add(TableName.show(owner));
    }

    void roleMissing(String role) {
        missingRoles.add(TableName.show(role));
    }

    void vanished(String table) {
        findings.problem(
                "SCHEMA_CHANGED",
                "Table " + table + " was dropped on the source while its definition was being read.",
                "Start it again.");
    }

    void publish(Selection selection) {
        publishBlocked(selection);
        for (CatalogObject object : selection.bystanders(target)) {
            String why = object.kind == Kind.UNSUPPORTED
                    ? because(Obstacles.UNSUPPORTED)
                    : "Not created, as it belongs to a table or schema that is otherwise left as it is";
            note(why, object);
        }
        notes.forEach((heading, objects) -> findings.notCarried(heading + ": " + Findings.list(objects) + "."));
        if (!owners.isEmpty()) {
            findings.notCarried("Owners: new objects belong to " + TableName.show(target.user.name()) + ", not to "
                    + Findings.list(owners) + ". An owner that is a role on the target gets its privileges.");
        }
        if (!missingRoles.isEmpty()) {
            findings.notCarried("Grants to roles that the target lacks: " + Findings.list(missingRoles) + ".");
        }
        warnOfOldSchemas(selection.created);
        summarise(selection.created);
    }

    private void publishBlocked(Selection selection) {
        Map<Obstacle, Set<String>> culprits = new LinkedHashMap<>();
        Map<Obstacle, Set<String>> victims = new HashMap<>();
        selection.blocked.forEach((object, blockers) -> {
            for (Selection.Blocker blocker : blockers) {
                Obstacle obstacle = blocker.obstacle();
                boolean own = blocker.object() == object;
                if (stopsTheLoad(object, blocker, selection)) {
                    culprits.computeIfAbsent(obstacle, key -> new LinkedHashSet<>())
                            .add(target.label(blocker.object()));
                    Set<String> needing = victims.computeIfAbsent(obstacle, key -> new LinkedHashSet<>());
                    if (!own) {
                        needing.add(target.label(object));
                    }
                } else if (own) {
                    note(because(obstacle), object);
                } else {
                    note(
                            "Not created, for lack of " + target.label(blocker.object()) + " (" + obstacle.reason()
                                    + ")",
                            object);
                }
            }
        });
        culprits.forEach((obstacle, objects) -> {
            Set<String> needing = victims.getOrDefault(obstacle, Set.of());
            findings.problem(
                    obstacle.code(),
                    "Cannot create " + Findings.list(objects) + " on the target: " + obstacle.reason() + "."
                            + (needing.isEmpty() ? "" : " Needed by " + Findings.list(needing) + "."),
                    obstacle.remedy());
        });
    }

    /** An extension is usually one command away, so a table's defaults, checks and indexes wait for it too. */
    private static boolean stopsTheLoad(CatalogObject object, Selection.Blocker blocker, Selection selection) {
        return selection.required.contains(object)
                || (blocker.object().kind == Kind.EXTENSION
                        && object.isMemberOfTable()
                        && object.kind.phase() != Phase.FINISH);
    }

    private static String because(Obstacle obstacle) {
        return "Not created, as " + obstacle.reason();
    }

    private void warnOfOldSchemas(Set<CatalogObject> created) {
        List<String> functions = created.stream()
                .filter(object -> BodyText.words(object.body).anyMatch(target.renamer::renames))
                .map(target::identity)
                .toList();
        if (!functions.isEmpty()) {
            findings.warning("The text or search_path of these functions mentions a renamed schema, and is copied"
                    + " unchanged: " + Findings.list(functions) + ".");
        }
    }

    private void summarise(Set<CatalogObject> created) {
        Map<Kind, Integer> counts = new EnumMap<>(Kind.class);
        created.forEach(object -> counts.merge(object.kind, 1, Integer::sum));
        List<String> phrases = new ArrayList<>();
        counts.forEach((kind, count) -> kind.count(count).ifPresent(phrases::add));
        if (!phrases.isEmpty()) {
            findings.targetChange("create " + String.join(", ", phrases));
        }
    }
}
