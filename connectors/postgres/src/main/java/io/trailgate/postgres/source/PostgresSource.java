package io.trailgate.postgres.source;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.heartbeat.Beats;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A capture is a publication and a logical slot, both of its name. */
public final class PostgresSource implements Source {
    private final Endpoint endpoint;
    private final Session session;

    public PostgresSource(Endpoint endpoint) {
        this.endpoint = endpoint;
        session = endpoint.open();
    }

    /** For a PostgreSQL target, which copies definitions from this catalog. */
    public Session session() {
        return session;
    }

    @Override
    public DatabaseIdentity identity() {
        return session.identity();
    }

    @Override
    public List<TableDefinition> tables(TableSelection selection) {
        return Definitions.of(session, Catalog.selected(session, selection));
    }

    @Override
    public List<TableDefinition> loadable(TableSelection selection) {
        return Definitions.of(session, Catalog.loadable(session, selection));
    }

    @Override
    public long sizeBytes(List<TableDefinition> tables) {
        return Long.parseLong(session.value(
                "SELECT coalesce(sum(pg_total_relation_size(oid)), 0) FROM unnest(?::oid[]) oid",
                Sql.oids(tables.stream().map(TableDefinition::id).toList())));
    }

    @Override
    public void check(String capture, TableSelection selection, Findings findings) {
        new SourceChecks(endpoint, session, findings).run(capture, selection);
    }

    @Override
    public Registration register(String capture, TableSelection selection, Consumer<String> report) {
        Slot slot = new Slot(session, capture);
        slot.drop();
        // The publication comes first: the log is decoded with the catalog as it stood at each change.
        List<Table> published = Catalog.selected(session, selection);
        Publication publication = new Publication(session, capture);
        publication.publish(published, report);
        String fingerprint = publication.fingerprint();
        Set<Long> oids = published.stream().map(table -> table.relation().oid()).collect(Collectors.toSet());
        List<TableDefinition> tables = tables(selection).stream()
                .filter(table -> oids.contains(table.id()))
                .toList();
        Csn start = Waits.explained(endpoint, session, report, slot::create);
        try (Session replication = endpoint.openReplication()) {
            return new Registration(
                    start,
                    inOneEncoding(tables),
                    new ResumeState(History.of(replication).timeline(), fingerprint).toString());
        }
    }

    @Override
    public Registration reselect(CaptureRequest registered, TableSelection selection, Consumer<String> report) {
        Reselection change = new Reselection(registered, selection, Catalog.selected(session, selection));
        Publication publication = new Publication(session, registered.capture());
        publication.republish(change.stayingOids, change.joining, report);
        List<TableDefinition> tables = change.definitions(tables(selection));
        Csn start = registered.after();
        if (!change.joining.isEmpty()) {
            start = Waits.explained(endpoint, session, report, () -> {
                // What these wrote before the tables were published will not be sent.
                Slot.outwaitTransactions(session);
                publication.touch();
                return markNow();
            });
        }
        ResumeState state =
                new ResumeState(ResumeState.parse(registered.resumeState()).timeline(), publication.fingerprint());
        return new Registration(start, inOneEncoding(tables), state.toString());
    }

    /** The encoding is chosen for the whole stream. */
    private static List<TableDefinition> inOneEncoding(List<TableDefinition> tables) {
        return tables.stream().allMatch(TableDefinition::binary)
                ? tables
                : tables.stream().map(TableDefinition::asText).toList();
    }

    @Override
    public void unregister(String capture, Consumer<String> report) {
        // A source is often made read-only before the application moves.
        session.execute("SET default_transaction_read_only = off");
        if (new Slot(session, capture).drop()) {
            report.accept("Dropped replication slot " + capture + ".");
        }
        new Publication(session, capture).withdraw(report);
    }

    @Override
    public Csn markNow() {
        // Its commit flushes the log, also behind transactions that committed asynchronously.
        return Csn.parse(session.value("SELECT pg_logical_emit_message(true, 'trailgate', '')"
                + " FROM set_config('synchronous_commit', 'local', true)"));
    }

    @Override
    public LogState logState(String capture) {
        return new Slot(session, capture).state();
    }

    @Override
    public OptionalLong beat(String extract) {
        return Beats.make(session, extract);
    }

    @Override
    public Optional<Drift> drift(CaptureRequest request) {
        return CatalogDrift.find(session, request);
    }

    @Override
    public void capture(CaptureRequest request, ChangeSink sink, StopSignal stop) {
        Slot slot = new Slot(session, request.capture());
        ResumeState state = ResumeState.parse(request.resumeState());
        try (Session replication = endpoint.openReplication()) {
            History history = History.of(replication);
            history.requireContains(replication, state.timeline(), request.after());
            slot.requireHolds(request.after());
            try (WalStream stream = new WalStream(replication, request, sink)) {
                // Only now that the slot is ours can nobody move it any more.
                slot.requireHolds(request.after());
                sink.started(new ResumeState(history.timeline(), state.publication()).toString());
                stream.run(stop);
            }
        }
    }

    @Override
    public Snapshot snapshotForLoad(List<TableDefinition> tables, Consumer<String> report) {
        try (Session replication = endpoint.openReplication()) {
            // Only the making of a slot pairs a snapshot with its exact position. The slot ends with this connection.
            String create = "CREATE_REPLICATION_SLOT trailgate_load_"
                    + Long.toHexString(ThreadLocalRandom.current().nextLong())
                    + " TEMPORARY LOGICAL pgoutput EXPORT_SNAPSHOT";
            PostgresSnapshot.Export export = Waits.explained(
                    endpoint,
                    replication,
                    report,
                    () -> replication
                            .query(
                                    create,
                                    row -> new PostgresSnapshot.Export(row.getString(3), Csn.parse(row.getString(2))))
                            .get(0));
            return PostgresSnapshot.open(endpoint, tables, export);
        }
    }

    @Override
    public Snapshot snapshot(List<TableDefinition> tables) {
        return PostgresSnapshot.open(endpoint, tables, null);
    }

    @Override
    public void close() {
        session.close();
    }
}
