package io.trailgate.postgres.apply;

import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Target;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that is checked on a target before a stream is created there. */
final class TargetChecks {
    private final Session session;
    private final Session source;
    private final OwnObjects own;
    private final String stream;
    private final Findings findings;
    private final String user;

    TargetChecks(Session session, Session source, String stream, Findings findings) {
        this.session = session;
        this.source = source;
        this.stream = stream;
        this.findings = findings;
        own = new OwnObjects(session);
        user = session.user();
    }

    /** Returns the source tables whose targets must be created. */
    Set<Long> run(List<Route> routes, Target.Filling filling) {
        Map<TableName, Table> targets =
                Catalog.named(session, routes.stream().map(Route::target).collect(Collectors.toSet()));
        Map<TableName, Table> sources = Catalog.named(
                source, routes.stream().map(route -> route.source().name()).collect(Collectors.toSet()));
        List<Route> missing = new ArrayList<>();
        Set<TableName> reacting = new TreeSet<>();
        for (Route route : routes) {
            Table target = targets.get(route.target());
            Table original = sources.get(route.source().name());
            Table model = target != null ? target : original;
            if (model != null && model.reactions().inOrigin()) {
                reacting.add(route.target());
            }
            if (target == null) {
                missing.add(route);
            } else {
                Fit fit = new Fit(route, target);
                List<Problem> problems = fit.problems();
                findings.problems(
                        problems.isEmpty() ? fit.missingIndex().stream().toList() : problems);
                checkReactions(target, original);
            }
        }
        checkServer(reacting);
        checkRights(List.copyOf(new TreeMap<>(targets).values()));
        checkFeeds(routes);
        checkContent(targets.values(), missing, filling);
        if (!own.exists(Marks.TABLE)) {
            findings.targetChange("create our three bookkeeping tables in schema " + Catalog.OWN_SCHEMA);
        }
        return missing.stream().map(route -> route.source().id()).collect(Collectors.toSet());
    }

    private void checkServer(Set<TableName> reacting) {
        if (session.holds("SELECT current_setting('transaction_read_only')::boolean")) {
            findings.problem(
                    "TARGET_READ_ONLY",
                    "The target is a standby, or read-only for " + user + ".",
                    "Use its primary, or: ALTER ROLE " + user + " SET default_transaction_read_only = off;");
        }
        String encoding = session.value("SHOW server_encoding");
        if (!Set.of("UTF8", "SQL_ASCII").contains(encoding) && !encoding.equals(source.value("SHOW server_encoding"))) {
            findings.warning(
                    "The target's encoding, " + encoding + ", is not the source's. A character that it lacks stops"
                            + " the replication. To avoid that, create the target database with ENCODING 'UTF8'.");
        }
        if (!own.permitted(Marks.TABLE)) {
            findings.problems(List.of(own.refusal("TARGET_PRIVILEGE", Marks.TABLE)));
        }
        if (!reacting.isEmpty() && !PostgresApplier.becomeReplica(session)) {
            findings.problems(List.of(PostgresApplier.needsReplicaRole(session, reacting)));
        }
    }

    private void checkRights(List<Table> targets) {
        List<Table> closed = targets.stream()
                .filter(table -> !table.rights().reads() || !table.rights().writes())
                .toList();
        if (!closed.isEmpty()) {
            findings.problem(
                    "TARGET_PRIVILEGE",
                    user + " may not read and write " + Table.names(closed) + " on the target.",
                    Table.grants(closed, "SELECT, INSERT, UPDATE, DELETE, TRUNCATE", user));
        }
        List<Table> restricted =
                targets.stream().filter(table -> table.rights().restricted()).toList();
        if (!restricted.isEmpty()) {
            findings.problem(
                    "TARGET_PRIVILEGE",
                    "Row security would hide the target's rows of " + Table.names(restricted) + ".",
                    "ALTER ROLE " + user + " BYPASSRLS;");
        }
    }

    private void checkReactions(Table target, @Nullable Table original) {
        for (String name : target.reactions().inReplica()) {
            String trigger = "Trigger or rule " + TableName.show(name) + " on the target's " + target.name();
            if (original != null && original.reactions().always().contains(name)) {
                findings.problem(
                        "FIRES_TWICE",
                        trigger + " would fire on replicated rows, although it has already fired on the source.",
                        "ALTER TABLE " + Sql.name(target.name()) + " ENABLE TRIGGER " + Sql.name(name)
                                + "; -- or ENABLE RULE");
            } else {
                findings.warning(trigger + " fires on replicated rows, so they are applied one by one.");
            }
        }
    }

    private void checkFeeds(List<Route> routes) {
        Set<TableName> written = routes.stream().map(Route::target).collect(Collectors.toSet());
        Set<TableName> read =
                routes.stream().map(route -> route.source().name()).collect(Collectors.toSet());
        List<TableName> taken = new Marks(session)
                .feeds().stream()
                        .filter(feed ->
                                written.contains(feed.table()) && !feed.stream().equals(stream))
                        .map(Marks.Feed::table)
                        .distinct()
                        .toList();
        if (!taken.isEmpty()) {
            findings.problem(
                    "TABLE_TAKEN",
                    "Another replication already writes the target's " + Findings.list(taken) + ".",
                    "Resume that one with its --home, or end it with 'trailgate remove'. If its home is lost, see"
                            + " 'Removing by hand' in docs/replicate.md.");
        }
        DatabaseIdentity here = session.identity();
        Set<TableName> looping = new TreeSet<>();
        // A copy of a cluster has its identifier too, so only the same running server is the same.
        String server = "SELECT pg_postmaster_start_time()::text";
        if (here.equals(source.identity()) && session.value(server).equals(source.value(server))) {
            written.stream().filter(read::contains).forEach(looping::add);
        }
        new Marks(source)
                .feeds().stream()
                        .filter(feed -> feed.source().equals(here.toString()))
                        .filter(feed -> read.contains(feed.table()) && written.contains(feed.sourceTable()))
                        .forEach(feed -> looping.add(feed.sourceTable()));
        if (!looping.isEmpty()) {
            findings.problem(
                    "LOOP",
                    "Changes to " + Findings.list(looping) + " would come back to where they were made, without end.",
                    "Choose another target database, or another schema with --rename-schema.");
        }
    }

    private void checkContent(Collection<Table> existing, List<Route> missing, Target.Filling filling) {
        if (filling == Target.Filling.ADOPT) {
            if (!missing.isEmpty()) {
                findings.problem(
                        "TARGET_TABLE_MISSING",
                        "--no-load adopts the target's tables, but it lacks "
                                + Findings.list(
                                        missing.stream().map(Route::target).toList()) + ".",
                        "Create and fill them, leave them out with --exclude, or drop --no-load.");
            }
            findings.warning("--no-load takes the target as equal to the source. Keep the source's tables quiet until"
                    + " the capture has started, and check with 'trailgate verify'.");
            return;
        }
        List<Table> filled = existing.stream()
                .filter(table -> table.rights().reads() && !table.rights().restricted())
                .filter(table -> session.holds("SELECT EXISTS (SELECT FROM " + table.sqlForRows() + ")"))
                .sorted(Comparator.comparing(Table::name))
                .toList();
        if (filled.isEmpty()) {
            return;
        }
        if (filling == Target.Filling.OVERWRITE) {
            findings.targetChange("DELETE ALL ROWS of " + Table.names(filled));
        } else {
            findings.problem(
                    "TARGET_NOT_EMPTY",
                    "The target already has rows in " + Table.names(filled) + ".",
                    "Add --overwrite to replace them, or --no-load if they equal the source's.");
        }
    }
}
