package io.trailgate.postgres.source;

import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compares the catalog with what a capture was registered with. */
final class CatalogDrift {
    private CatalogDrift() {}

    static Optional<Source.Drift> find(Session session, CaptureRequest request) {
        Map<Long, Table> live = new LinkedHashMap<>();
        Catalog.selected(session, request.selection())
                .forEach(table -> live.put(table.relation().oid(), table));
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
        }
        if (!live.isEmpty()) {
            List<TableName> added = live.values().stream().map(Table::name).toList();
            return stop(new Problem(
                    "NEW_TABLE",
                    "The source has selected tables that are not being captured: " + Findings.list(added)
                            + ". Tables cannot join a running replication.",
                    "To go on without them, run the command again with --exclude for each.\nTo include them: "
                            + Problem.START_OVER));
        }
        String registered = ResumeState.parse(request.resumeState()).publication();
        if (!new Publication(session, request.capture()).fingerprint().equals(registered)) {
            return stop(new Problem(
                    "PUBLICATION_CHANGED",
                    "Publication " + request.capture()
                            + " was altered or dropped, so the log may lack changes since then.",
                    Problem.START_OVER));
        }
        return Optional.ofNullable(inStream);
    }

    private static Optional<Source.Drift> stop(Problem problem) {
        return Optional.of(new Source.Drift(problem, false));
    }
}
