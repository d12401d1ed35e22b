package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.settings.TableSelection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection for what an administrator does after {@code DBLOGIN}. The database may be a source or a target. */
public interface Upkeep extends AutoCloseable {
    /**
     * What a source logs of a table's changes.
     *
     * @param added whether {@link #addLogging} has been run for it
     * @param was the engine's word for its level of logging before this call, such as {@code DEFAULT}
     * @param now the same, after this call
     */
    record Logging(TableName table, boolean added, String was, String now) {}

    /**
     * A transaction that has written and not ended.
     *
     * @param began for a prepared one, when it was prepared
     * @param owner the database user
     * @param session where it runs, for people: process, application and client, or a prepared one's name
     */
    record OpenTransaction(String xid, Instant began, String owner, String session, boolean prepared) {}

    /**
     * How heartbeats are made and kept.
     *
     * @param targetOnly whether this database makes none of its own
     */
    record Heartbeats(Duration frequency, Duration retention, Duration purgeFrequency, boolean targetOnly) {
        public static final Heartbeats DEFAULT =
                new Heartbeats(Duration.ofSeconds(60), Duration.ofDays(30), Duration.ofDays(1), false);
    }

    /** The latest heartbeat that a Replicat has applied. */
    record HeartbeatSample(Heartbeat heartbeat, String replicat, long replicatMicros) {}

    DatabaseIdentity identity();

    /** The end of the log. */
    Csn currentCsn();

    /** The selected tables, in order of name. Trailgate's own never count. */
    List<TableDefinition> tables(TableSelection selection);

    /** Makes the source log what a capture needs of the tables, or all their columns. Safe to repeat. */
    List<Logging> addLogging(TableSelection selection, boolean allColumns);

    /** Undoes {@link #addLogging}, as far as no capture relies on it. */
    List<Logging> removeLogging(TableSelection selection);

    List<Logging> logging(TableSelection selection);

    /** Oldest first. */
    List<OpenTransaction> openTransactions();

    /** Stops with {@code ALREADY_EXISTS} if the name is taken. */
    void addCheckpointTable(TableName table);

    /** Each checkpoint table, with the streams that it holds. */
    Map<TableName, List<String>> checkpointTables();

    /** Stops with {@code NOT_FOUND} if it is no checkpoint table. */
    void dropCheckpointTable(TableName table);

    /** Deletes one stream's row, as when its Replicat was deleted while the database was away. */
    void deleteCheckpoint(TableName table, String stream);

    /**
     * Creates the heartbeat tables and their views, or changes their settings if they exist.
     *
     * @param schema where to create them; null for Trailgate's own
     */
    void setHeartbeats(@Nullable String schema, Heartbeats settings);

    Optional<Heartbeats> heartbeats();

    List<HeartbeatSample> heartbeatSamples();

    void deleteHeartbeatSamples(String group);

    void dropHeartbeats();

    /** Records that another tool has loaded the target table as of that CSN, or with null forgets it. */
    void setInstantiation(TableName table, @Nullable Csn csn);

    @Override
    void close();
}
