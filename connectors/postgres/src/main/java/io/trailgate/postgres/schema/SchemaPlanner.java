package io.trailgate.postgres.schema;

import io.trailgate.core.Findings;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Plans the creation of missing target tables and all around them, from the source's own catalog. */
public final class SchemaPlanner {
    private SchemaPlanner() {}

    /**
     * Only reads. Both connections must be in autocommit, with an empty search_path and standard_conforming_strings on;
     * the steps must run like that too, and with check_function_bodies off.
     *
     * @param tables the target name of each replicated table that holds rows, by its OID on the source
     * @param missing those among them that must be created
     * @param schemaRenames target schemas by source schema
     * @return the steps, ordered by phase; they must not be run if a problem was added to the findings
     */
    public static List<SchemaStep> plan(
            Connection source,
            Connection target,
            Map<Long, TableName> tables,
            Set<Long> missing,
            Map<String, String> schemaRenames,
            Findings findings)
            throws SQLException {
        if (missing.isEmpty()) {
            return List.of();
        }
        ObjectGraph graph = new ObjectGraph(source);
        Target destination = new Target(target, graph, schemaRenames);
        Report report = new Report(destination, findings);
        List<CatalogObject> missingTables = new ArrayList<>();
        for (long oid : new TreeSet<>(missing)) {
            CatalogObject table = graph.find(ObjectId.ofRelation(oid));
            if (table == null) {
                report.vanished(String.valueOf(tables.get(oid)));
            } else {
                missingTables.add(table);
            }
        }
        Set<String> newSchemas = missingTables.stream()
                .filter(table -> !destination.holdsRelations(destination.schema(table)))
                .map(table -> table.schema)
                .collect(Collectors.toSet());
        Obstacles obstacles = new Obstacles(destination, tables.keySet(), missing);
        Selection selection = new Selection(graph, obstacles, missingTables, newSchemas);
        List<SchemaStep> steps = new Script(source, graph, selection, destination, report).write();
        report.publish(selection);
        return steps;
    }
}
