package io.trailgate.postgres;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Upkeep;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.postgres.apply.CheckpointTables;
import io.trailgate.postgres.apply.Instantiations;
import io.trailgate.postgres.catalog.Catalog;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.heartbeat.HeartbeatTables;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.source.Trandata;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An administrator's connection to a PostgreSQL database. */
final class PostgresUpkeep implements Upkeep {
    /** A start that the role may not see counts as the earliest possible, so that nobody takes it for recent. */
    private static final String OPEN_TRANSACTIONS = """
            SELECT backend_xid::text, coalesce(xact_start, pg_postmaster_start_time()), usename,
                   concat_ws(', ', 'process ' || pid, 'application ' || nullif(application_name, ''),
                             'client ' || host(client_addr),
                             CASE WHEN xact_start IS NULL THEN 'start hidden without pg_read_all_stats' END),
                   false
            FROM pg_stat_activity WHERE backend_xid IS NOT NULL AND datname = current_database() AND usename IS NOT NULL
            UNION ALL
            SELECT transaction::text, prepared, coalesce(owner, ''), gid, true
            FROM pg_prepared_xacts WHERE database = current_database()
            ORDER BY 2
            """;

    private final Session session;

    PostgresUpkeep(Session session) {
        this.session = session;
    }

    @Override
    public DatabaseIdentity identity() {
        return session.identity();
    }

    @Override
    public Csn currentCsn() {
        // What is written out may lie before a commit that was asynchronous.
        return Csn.parse(
                session.value(
                        "SELECT CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() ELSE pg_current_wal_insert_lsn() END"));
    }

    @Override
    public List<TableDefinition> tables(TableSelection selection) {
        return Definitions.of(session, Catalog.selected(session, selection));
    }

    @Override
    public List<Logging> addLogging(TableSelection selection, boolean allColumns) {
        return new Trandata(session).add(selection, allColumns);
    }

    @Override
    public List<Logging> removeLogging(TableSelection selection) {
        return new Trandata(session).remove(selection);
    }

    @Override
    public List<Logging> logging(TableSelection selection) {
        return new Trandata(session).show(selection);
    }

    @Override
    public List<OpenTransaction> openTransactions() {
        return session.query(
                OPEN_TRANSACTIONS,
                row -> new OpenTransaction(
                        row.getString(1),
                        row.getObject(2, OffsetDateTime.class).toInstant(),
                        row.getString(3),
                        row.getString(4),
                        row.getBoolean(5)));
    }

    @Override
    public void addCheckpointTable(TableName table) {
        new CheckpointTables(session).add(table);
    }

    @Override
    public Map<TableName, List<String>> checkpointTables() {
        return new CheckpointTables(session).streams();
    }

    @Override
    public void dropCheckpointTable(TableName table) {
        new CheckpointTables(session).drop(table);
    }

    @Override
    public void deleteCheckpoint(TableName table, String stream) {
        new CheckpointTables(session).deleteCheckpoint(table, stream);
    }

    @Override
    public void setHeartbeats(@Nullable String schema, Heartbeats settings) {
        new HeartbeatTables(session).set(schema, settings);
    }

    @Override
    public Optional<Heartbeats> heartbeats() {
        return new HeartbeatTables(session).settings();
    }

    @Override
    public List<HeartbeatSample> heartbeatSamples() {
        return new HeartbeatTables(session).samples();
    }

    @Override
    public void deleteHeartbeatSamples(String group) {
        new HeartbeatTables(session).deleteSamples(group);
    }

    @Override
    public void dropHeartbeats() {
        new HeartbeatTables(session).drop();
    }

    @Override
    public void setInstantiation(TableName table, @Nullable Csn csn) {
        new Instantiations(session).set(table, csn);
    }

    @Override
    public void close() {
        session.close();
    }
}
