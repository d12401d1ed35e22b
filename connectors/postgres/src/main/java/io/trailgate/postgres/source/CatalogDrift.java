package io.trailgate.postgres.source;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.catalog.Storage;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Compares the catalog with what a capture was registered with. */
final class CatalogDrift {
    private CatalogDrift() {}

    static Optional<Source.Drift> find(Session session, CaptureRequest request) {
        Publication publication = new Publication(session, request.capture());
        Map<Long, Storage> cleared = publication.clearedStorage();
        Map<Long, Table> live = new LinkedHashMap<>();
        Catalog.selected(session, request.selection())
                .forEach(table -> live.put(table.relation().oid(), table));
        Map<Long, Storage> harmless = new TreeMap<>();
        Source.Drift inStream = null;
        for (TableDefinition was : request.tables()) {
            Table table = live.remove(was.id());
            if (table == null) {
                return stop(Problem.definitionChanged(was.name(), "was dropped or renamed, or is no longer selected"));
            }
            Optional<String> logged = Definitions.loggedDifference(was, table.name(), Definitions.logged(table));
            if (logged.isPresent()) {
                inStream = new Source.Drift(Problem.definitionChanged(was.name(), logged.get()), true);
                continue;
            }
            Optional<String> unlogged = Definitions.unloggedDifference(was, table);
            if (unlogged.isPresent()) {
                return stop(Problem.definitionChanged(was.name(), unlogged.get()));
            }
            Storage earlier = cleared.getOrDefault(was.id(), Definitions.storage(was));
            if (table.storage().mayBeRewrittenSince(earlier)) {
                return stop(Problem.definitionChanged(
                        was.name(), "had a column altered and its rows rewritten, which the log does not show"));
            }
            // Harmless steps must not add up to the look of a rewrite.
            if (!table.storage().equals(earlier) && !table.storage().sameToast(earlier)) {
                harmless.put(was.id(), table.storage());
            }
        }
        if (!live.isEmpty()) {
            List<TableName> added = live.values().stream().map(Table::name).toList();
            return stop(new Problem(
                    "NEW_TABLE",
                    "The source has selected tables that are not being captured: " + Findings.list(added)
                            + ". Tables cannot join a running replication.",
                    "To go on without them, start it again with --exclude or TABLEEXCLUDE for each.\n"
                            + "An Extract that you added yourself takes them in at its next start; then load them.\nOtherwise, to include them: "
                            + Problem.START_OVER));
        }
        String registered = ResumeState.parse(request.resumeState()).publication();
        if (!publication.fingerprint().equals(registered)) {
            return stop(publication.changed());
        }
        if (!harmless.isEmpty()) {
            publication.clearStorage(harmless);
        }
        return Optional.ofNullable(inStream);
    }

    private static Optional<Source.Drift> stop(Problem problem) {
        return Optional.of(new Source.Drift(problem, false));
    }
}
