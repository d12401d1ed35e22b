package io.trailgate.postgres.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.core.connector.TableWriter;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.catalog.Table;
import io.trailgate.postgres.heartbeat.Beats;
import io.trailgate.postgres.session.Failures;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One connection that applies rows under an epoch. */
final class PostgresApplier implements Applier {
    /**
     * Every statement finds its rows by key, whatever the statistics say: a table that was analysed while empty would
     * otherwise be scanned for ever. Commits must be durable, because the trail is purged behind them.
     */
    private static final String SETTINGS = """
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
            SET enable_memoize = off; SET enable_material = off;
            SET enable_nestloop = on; SET enable_indexscan = on; SET enable_tidscan = on;
            SET max_parallel_workers_per_gather = 0; SET plan_cache_mode = force_generic_plan; SET work_mem = '64MB';
            SELECT set_config('synchronous_commit', 'local', false) WHERE current_setting('synchronous_commit') = 'off'
            """;

    /** Schema steps, such as the check of a foreign key, need the planner as it is. */
    private static final String STEP_SETTINGS = """
            SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = on; SET LOCAL enable_hashjoin = on;
            SET LOCAL enable_mergejoin = on; SET LOCAL enable_material = on; SET LOCAL check_function_bodies = off
            """;

    private static final String EMPTYING = """
            WITH chosen AS (SELECT oid, relkind FROM pg_class WHERE oid IN (SELECT unnest(?::text[]::regclass[]))),
            member AS (
              SELECT c.oid AS top, coalesce(p.relid, c.oid) AS oid FROM chosen c LEFT JOIN LATERAL pg_partition_tree(c.oid) p ON true)
            SELECT CASE relkind WHEN 'p' THEN '' ELSE 'ONLY ' END || c.oid::regclass,
                   c.oid IN (SELECT top FROM member WHERE pg_relation_size(oid) > 0),
                   EXISTS (SELECT FROM pg_constraint WHERE contype = 'f' AND confrelid IN (SELECT oid FROM member)
                                                       AND conrelid NOT IN (SELECT oid FROM member))
            FROM chosen c
            """;

    /** Names a table's own rows, as {@link #empty} means them; nothing if it is missing. */
    private static final String ROWS_OF =
            "SELECT CASE relkind WHEN 'p' THEN '' ELSE 'ONLY ' END || oid::regclass FROM pg_class WHERE oid = to_regclass(?)";

    private record ToEmpty(String table, boolean used, boolean referenced) {}

    private final Session session;
    private final Bookkeeping books;
    private final String source;
    private final long epoch;
    private final boolean replica;
    private boolean inSteps;

    static Applier open(Session session, TableName checkpointTable, String stream, String source, long epoch) {
        try {
            return new PostgresApplier(session, checkpointTable, stream, source, epoch);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private PostgresApplier(Session session, TableName checkpointTable, String stream, String source, long epoch) {
        this.session = session;
        this.epoch = epoch;
        this.source = source;
        books = new Bookkeeping(session, checkpointTable, stream);
        replica = becomeReplica(session);
        session.execute(SETTINGS);
        session.driver().setPrepareThreshold(1);
        session.begin();
    }

    /** Turns triggers, rules and foreign keys off for the session, if the role may. */
    static boolean becomeReplica(Session session) {
        return session.tryExecute("SET session_replication_role = replica", "42501")
                || session.value("SHOW session_replication_role").equals("replica");
    }

    static Problem needsReplicaRole(Session session, Collection<TableName> tables) {
        return new Problem(
                "TARGET_PRIVILEGE",
                "The triggers, rules or constraints of " + Findings.list(tables) + " would act a second time on"
                        + " replicated rows, and " + session.user() + " may not turn them off for its own sessions.",
                session.version() >= 15
                        ? "GRANT SET ON PARAMETER session_replication_role TO " + session.user() + ";"
                        : "ALTER ROLE " + session.user() + " SET session_replication_role = replica;");
    }

    @Override
    public List<TableWriter> writers(List<Route> routes) {
        planFreely();
        Map<TableName, Table> tables =
                Catalog.named(session, routes.stream().map(Route::target).collect(Collectors.toSet()));
        Parameters parameters = new Parameters(session);
        rollback();
        List<TableWriter> writers = new ArrayList<>();
        for (Route route : routes) {
            Table table = tables.get(route.target());
            if (table == null) {
                throw new Problem(
                                "TARGET_TABLE_MISSING",
                                "The target has no table " + route.target() + " for the rows of "
                                        + route.source().name() + ".",
                                "Restore it, or correct the Replicat's MAP.\nOtherwise: " + Problem.START_OVER)
                        .stop();
            }
            if (!replica && table.reactions().inOrigin()) {
                throw needsReplicaRole(session, List.of(table.name())).stop();
            }
            Fit fit = new Fit(route, table);
            List<Problem> problems = fit.problems();
            if (!problems.isEmpty()) {
                throw new ProblemException(problems, null);
            }
            writers.add(new PostgresTableWriter(session, fit, parameters));
        }
        return writers;
    }

    private void planFreely() {
        if (!inSteps) {
            session.execute(STEP_SETTINGS);
            inSteps = true;
        }
    }

    @Override
    public void empty(Collection<TableName> tables) {
        List<ToEmpty> found = session.query(
                EMPTYING, row -> new ToEmpty(row.getString(1), row.getBoolean(2), row.getBoolean(3)), (Object)
                        tables.stream().map(Sql::name).toArray(String[]::new));
        if (found.stream().noneMatch(ToEmpty::used)) {
            return;
        }
        // TRUNCATE refuses a table that another refers to, and CASCADE would empty tables that are not ours.
        String sql = found.stream().anyMatch(ToEmpty::referenced)
                ? found.stream().map(each -> "DELETE FROM " + each.table()).collect(Collectors.joining("; "))
                : found.stream().map(ToEmpty::table).collect(Collectors.joining(", ", "TRUNCATE ", ""));
        try {
            session.execute(sql);
        } catch (ProblemException e) {
            throw e.getCause() instanceof SQLException cause ? Rejections.of(session, cause) : e;
        }
    }

    @Override
    public boolean attempt(Runnable work) {
        session.execute("SAVEPOINT attempt");
        try {
            work.run();
            session.execute("RELEASE attempt");
            return true;
        } catch (RowsRejected e) {
            session.execute("ROLLBACK TO attempt; RELEASE attempt");
            return false;
        }
    }

    @Override
    public Optional<String> run(Claim.PendingStep pending) {
        SchemaStep step = pending.step();
        planFreely();
        books.strikeStep(pending.number());
        session.execute("SAVEPOINT step");
        try {
            session.execute(step.sql());
            session.execute("RELEASE step");
            return Optional.empty();
        } catch (ProblemException e) {
            if (e instanceof OutageException || !(e.getCause() instanceof SQLException cause)) {
                throw e;
            }
            if (step.required()) {
                throw new Problem(
                                "CANNOT_CREATE",
                                "Cannot create " + step.object() + " on the target: " + Failures.reason(cause),
                                "Mend that, then start it again. To skip or change the step, edit row "
                                        + pending.number() + " of trailgate.schema_step on the target.")
                        .stop(cause);
            }
            session.execute("ROLLBACK TO step; RELEASE step");
            return Optional.of(Failures.reason(cause));
        }
    }

    @Override
    public Set<TableName> filled(Collection<TableName> tables) {
        Set<TableName> filled = new HashSet<>();
        for (TableName table : tables) {
            if (session.values(ROWS_OF, Sql.name(table)).stream()
                    .anyMatch(rows -> session.holds("SELECT EXISTS (SELECT FROM " + rows + ")"))) {
                filled.add(table);
            }
        }
        return filled;
    }

    @Override
    public void lockMarks() {
        new OwnObjects(session).lock();
    }

    @Override
    public Optional<Csn> fence(String stream) {
        return new CheckpointTables(session).fence(stream);
    }

    @Override
    public Set<TableName> shared(List<Route> routes) {
        return new Marks(session).shared(source, routes);
    }

    @Override
    public void saveMarks(List<LoadMark> marks) {
        new Marks(session).save(source, marks);
    }

    @Override
    public void heartbeat(String replicat, Heartbeat heartbeat) {
        Beats.record(session, replicat, heartbeat);
    }

    @Override
    public void commit() {
        books.holdEpoch(epoch);
        inSteps = false;
        session.commit();
    }

    @Override
    public void commit(Csn through, long commitTimeMicros) {
        books.advance(epoch, through, commitTimeMicros);
        inSteps = false;
        session.commit();
    }

    @Override
    public void rollback() {
        inSteps = false;
        session.rollback();
    }

    @Override
    public void close() {
        session.close();
    }
}
