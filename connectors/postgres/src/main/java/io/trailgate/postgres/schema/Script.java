package io.trailgate.postgres.schema;

import io.trailgate.core.SchemaStep;
import io.trailgate.core.SchemaStep.Phase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the chosen objects into the steps that create them. */
final class Script {
    private record SizedStep(SchemaStep step, long size) {}

    private record Annotation(
            ObjectId id, String reference, @Nullable String comment) {}

    private final ObjectGraph graph;
    private final Selection selection;
    private final Target target;
    private final Definitions definitions;
    private final Report report;
    private final List<SizedStep> steps = new ArrayList<>();
    /** A materialized view is filled with its owner's rights, so only after the grants. */
    private final List<SchemaStep> refreshes = new ArrayList<>();

    Script(Connection source, ObjectGraph graph, Selection selection, Target target, Report report) {
        this.graph = graph;
        this.selection = selection;
        this.target = target;
        this.definitions = new Definitions(source, target);
        this.report = report;
    }

    List<SchemaStep> write() throws SQLException {
        Schedule schedule = new Schedule(selection.created);
        Map<ObjectId, List<Definitions.Definition>> defined = definitions.of(selection.created);
        Privileges privileges = new Privileges(selection.created, definitions, target, report);
        for (CatalogObject object : schedule.order()) {
            Phase phase = schedule.phase(object);
            if (object.kind == Kind.TABLE && !defined.containsKey(object.id)) {
                report.vanished(target.identity(object));
            }
            defined.getOrDefault(object.id, List.of()).forEach(definition -> add(object, phase, definition));
            privileges.closing(object, phase).ifPresent(this::add);
        }
        addComments();
        privileges.steps(schedule.order()).forEach(this::add);
        refreshes.forEach(this::add);
        return steps.stream()
                .sorted(Comparator.<SizedStep, Phase>comparing(sized -> sized.step.phase())
                        .thenComparingLong(sized -> sized.step.phase().parallel() ? -sized.size : 0))
                .map(SizedStep::step)
                .toList();
    }

    private void add(CatalogObject object, Phase objectPhase, Definitions.Definition definition) {
        if (definition.note() != null) {
            report.note(definition.note(), object);
        }
        if (definition.sql() == null) {
            return;
        }
        // An index that was moved out of its usual phase is built where it was moved to.
        Phase own = definition.phase();
        Phase phase = own == null || (own == Phase.INDEXES && objectPhase != Phase.KEYS) ? objectPhase : own;
        String label = own == Phase.INDEXES && !object.parts.isEmpty()
                ? target.label(object.parts.get(0))
                : target.label(object);
        SchemaStep step = definition.detail() == null
                ? new SchemaStep(phase, label, definition.sql(), selection.required.contains(object))
                : new SchemaStep(phase, definition.detail() + " of " + label, definition.sql(), false);
        if (object.kind == Kind.MATERIALIZED_VIEW && own == Phase.FINISH) {
            refreshes.add(step);
        } else {
            steps.add(new SizedStep(step, definition.size()));
        }
    }

    private void add(SchemaStep step) {
        steps.add(new SizedStep(step, 0));
    }

    private void addComments() throws SQLException {
        // An extension brings its own comments.
        Set<CatalogObject> commented = selection.created.stream()
                .filter(object -> object.kind != Kind.EXTENSION)
                .collect(Collectors.toSet());
        Map<CatalogObject, List<String>> comments = new LinkedHashMap<>();
        for (Annotation annotation : definitions.query(
                Queries.load("annotations"),
                graph.withParts(commented),
                row -> new Annotation(ObjectId.read(row, ""), row.getString("reference"), row.getString("comment")))) {
            CatalogObject object = Objects.requireNonNull(graph.find(annotation.id));
            if (annotation.comment == null) {
                report.note("Security labels", object);
            } else {
                comments.computeIfAbsent(object, key -> new ArrayList<>())
                        .add("COMMENT ON " + definitions.reference(object, annotation.reference) + " IS "
                                + annotation.comment);
            }
        }
        comments.forEach((object, statements) -> add(new SchemaStep(
                Phase.FINISH, "comments on " + target.label(object), String.join(";\n", statements), false)));
    }
}
