package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One connection to the target. Its work stays invisible until a commit, which fails if the claim has been fenced.
 * Closing it rolls back. The target's triggers and foreign keys do not act: their effects are in the stream.
 */
public interface Applier extends AutoCloseable {
    /** Between transactions: one writer per route, in the same order. Stops if a target table cannot take its source's rows. */
    List<TableWriter> writers(List<Route> routes);

    /**
     * Removes all rows of these tables, and of no others.
     *
     * @throws RowsRejected if the target refuses
     */
    void empty(Collection<TableName> tables);

    /** Runs the work and, if its rows are rejected, undoes that work alone and returns false. */
    boolean attempt(Runnable work);

    /** Runs a step and strikes it from the journal. Returns why a step that is not required failed. */
    Optional<String> run(Claim.PendingStep step);

    /** Which of the tables hold any row. */
    Set<TableName> filled(Collection<TableName> tables);

    /** Until this transaction ends, no other stream takes a table or gives one up. Keep it short. */
    void lockMarks();

    /** Makes another stream's appliers fail once this transaction commits, and returns its last checkpoint, if it has one. */
    Optional<Csn> fence(String stream);

    /** Which of the routes' target tables have a mark, from whatever source, that is not for one of these routes. */
    Set<TableName> shared(List<Route> routes);

    /** Stores marks for the checkpoint's source, each in place of the one with the same source and target table. */
    void saveMarks(List<LoadMark> marks);

    /** Records a heartbeat's arrival, if the database has heartbeat tables. */
    void heartbeat(String replicat, Heartbeat heartbeat);

    /** Commits work that does not move the checkpoint. */
    void commit();

    /** Commits durably, together with the checkpoint. */
    void commit(Csn through, long commitTimeMicros);

    void rollback();

    @Override
    void close();
}
