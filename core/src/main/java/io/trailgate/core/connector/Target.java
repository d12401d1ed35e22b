package io.trailgate.core.connector;

import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A database to write. A stream is the name under which it keeps one Replicat's checkpoint. */
public interface Target extends AutoCloseable {
    /** What to do about the rows that target tables hold, or lack, at the start. */
    enum Filling {
        /** Load tables that are empty or missing, and refuse others. */
        LOAD,
        /** Empty the tables, then load them. */
        OVERWRITE,
        /** Take the tables as they are. */
        ADOPT
    }

    DatabaseIdentity identity();

    /** From now on checkpoints are kept in that checkpoint table, and not in Trailgate's own. */
    void keepCheckpointsIn(TableName table);

    /** All tables that rows can be written to. */
    Set<TableName> tableNames();

    /** Finds what stands in the way of a new stream, and plans the objects that are missing. Changes nothing. */
    List<SchemaStep> plan(
            String stream,
            Source source,
            List<Route> routes,
            Map<String, String> schemaRenames,
            Filling filling,
            Findings findings);

    /** Stores a new stream's checkpoint, marks and steps, all or nothing. */
    void createStream(String stream, Checkpoint start, List<LoadMark> marks, List<SchemaStep> steps);

    /** Removes what {@link #createStream} stored, if it is there. The replicated tables stay. */
    void dropStream(String stream, Consumer<String> report);

    /**
     * Removes the checkpoint, if it is there, and leaves the stream's finished marks to no stream, moved up to that
     * checkpoint, so that the next Replicat goes on where this one ended. Unfinished marks stay unfinished.
     */
    void retireStream(String stream);

    Optional<Checkpoint> checkpoint(String stream);

    /**
     * Starts a new epoch, after which no earlier claim can commit.
     *
     * @param owner names the claiming process
     * @param takeOver whether to fence another owner; if not, finding one is a stop
     */
    Claim claim(String stream, String owner, boolean takeOver);

    /** Moves the target's sequences up to the source's, and returns how many moved. */
    int copySequences(Source source, List<Route> routes, Map<String, String> schemaRenames, Consumer<String> report);

    @Override
    void close();
}
