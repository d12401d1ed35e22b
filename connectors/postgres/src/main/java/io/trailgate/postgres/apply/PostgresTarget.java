package io.trailgate.postgres.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.Source;
import io.trailgate.core.connector.Target;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.catalog.Relation;
import io.trailgate.postgres.schema.SchemaPlanner;
import io.trailgate.postgres.schema.Sequences;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.source.PostgresSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A PostgreSQL database that streams are applied to. */
public final class PostgresTarget implements Target {
    private final Endpoint endpoint;
    private final Session session;
    private TableName checkpointTable = CheckpointTables.OWN;

    public PostgresTarget(Endpoint endpoint) {
        this.endpoint = endpoint;
        session = endpoint.open();
    }

    @Override
    public DatabaseIdentity identity() {
        return session.identity();
    }

    @Override
    public void keepCheckpointsIn(TableName table) {
        checkpointTable = table;
    }

    private Bookkeeping books(String stream) {
        return new Bookkeeping(session, checkpointTable, stream);
    }

    @Override
    public Set<TableName> tableNames() {
        return Catalog.relations(session).stream()
                .filter(relation -> relation.kind() == 'r' || relation.partitioned())
                .map(Relation::name)
                .collect(Collectors.toSet());
    }

    @Override
    public List<SchemaStep> plan(
            String stream,
            Source source,
            List<Route> routes,
            Map<String, String> schemaRenames,
            Filling filling,
            Findings findings) {
        Session from = catalogOf(source);
        Set<Long> missing = new TargetChecks(session, from, stream, findings).run(routes, filling);
        return from.call(
                a -> session.call(b -> SchemaPlanner.plan(a, b, byOid(routes), missing, schemaRenames, findings)));
    }

    @Override
    public int copySequences(
            Source source, List<Route> routes, Map<String, String> schemaRenames, Consumer<String> report) {
        return catalogOf(source)
                .call(a -> session.call(b -> Sequences.copy(a, b, byOid(routes), schemaRenames, report)));
    }

    private static Session catalogOf(Source source) {
        return ((PostgresSource) source).session();
    }

    private static Map<Long, TableName> byOid(List<Route> routes) {
        Map<Long, TableName> tables = new HashMap<>();
        routes.forEach(route -> tables.putIfAbsent(route.source().id(), route.target()));
        return tables;
    }

    @Override
    public void createStream(String stream, Checkpoint start, List<LoadMark> marks, List<SchemaStep> steps) {
        new OwnObjects(session).change(() -> books(stream).create(start, marks, steps));
    }

    @Override
    public void dropStream(String stream, Consumer<String> report) {
        endConnectionsOf(stream);
        new OwnObjects(session).change(() -> books(stream).drop(report));
    }

    @Override
    public void retireStream(String stream) {
        endConnectionsOf(stream);
        new OwnObjects(session).change(() -> books(stream).retire());
    }

    @Override
    public Optional<Checkpoint> checkpoint(String stream) {
        return books(stream).checkpoint();
    }

    @Override
    public Claim claim(String stream, String owner, boolean takeOver) {
        Bookkeeping books = books(stream);
        requireCheckpoint(books, stream);
        if (!takeOver && !books.owner().equals(owner)) {
            throw books.fenced();
        }
        endConnectionsOf(stream);
        long epoch = books.newEpoch(owner, takeOver);
        Checkpoint checkpoint = requireCheckpoint(books, stream);
        TableName table = checkpointTable;
        return new Claim() {
            @Override
            public String stream() {
                return stream;
            }

            @Override
            public Map<TableName, Csn> instantiations() {
                return new Instantiations(session).all();
            }

            @Override
            public Checkpoint checkpoint() {
                return checkpoint;
            }

            @Override
            public List<LoadMark> marks() {
                return new Marks(session).of(checkpoint.source());
            }

            @Override
            public List<PendingStep> pendingSteps() {
                return books.pendingSteps();
            }

            @Override
            public Applier connect() {
                return PostgresApplier.open(
                        endpoint.open(applicationName(stream)), table, stream, checkpoint.source(), epoch);
            }
        };
    }

    private Checkpoint requireCheckpoint(Bookkeeping books, String stream) {
        return books.checkpoint()
                .orElseThrow(() -> new Problem(
                                "NO_CHECKPOINT",
                                endpoint.url() + " has no checkpoint for stream " + stream
                                        + ". It is another database than before, or " + checkpointTable
                                        + " was emptied.",
                                "Point the target URL at the original database.\nOtherwise: " + Problem.START_OVER)
                        .stop());
    }

    /** A connection whose other end has vanished could hold its locks until the network gives up on it. */
    private void endConnectionsOf(String stream) {
        session.values(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE application_name = ? AND usename = session_user AND datname = current_database()",
                applicationName(stream));
    }

    private static String applicationName(String stream) {
        return "trailgate " + stream;
    }

    @Override
    public void close() {
        session.close();
    }
}
