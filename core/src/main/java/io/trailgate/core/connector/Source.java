package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Findings;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.TableSelection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A database to read. A capture is the name under which it keeps its log for one Extract. */
public interface Source extends AutoCloseable {
    /**
     * Where a new capture starts.
     *
     * @param tables as the stream will spell them; a table's place in the list is its number in change records
     * @param resumeState what the connector must be told when it resumes
     */
    record Registration(Csn start, List<TableDefinition> tables, String resumeState) {}

    /**
     * A difference between the catalog and what a capture was registered with.
     *
     * @param seenInStream whether the stream stops by itself at the first change that is affected
     */
    record Drift(Problem problem, boolean seenInStream) {}

    /**
     * How the log stands for a capture.
     *
     * @param retainedBytes how much log the source keeps because of it
     * @param warning something to act on before the capture is lost; empty if there is nothing
     */
    record LogState(Csn end, long retainedBytes, String warning) {}

    DatabaseIdentity identity();

    /** The selected tables that hold rows and can be carried, in order of name, each in its fastest encoding. */
    List<TableDefinition> tables(TableSelection selection);

    /** The disk that the tables take, with their indexes. */
    long sizeBytes(List<TableDefinition> tables);

    /** Finds what stands in the way of capturing and loading, and what that would change. Changes nothing. */
    void check(String capture, TableSelection selection, Findings findings);

    /** Makes the source keep the tables' changes from now on. Safe to repeat after a crash. */
    Registration register(String capture, TableSelection selection, Consumer<String> report);

    /**
     * Changes which tables a capture that is not running carries, without moving it. Tables that stay keep their
     * definitions, apart from the encoding. New ones are whole only after the returned start, and the stream leaves out
     * those that go. It does not look for drift, so that it is safe to repeat after a crash.
     */
    Registration reselect(CaptureRequest registered, TableSelection selection, Consumer<String> report);

    /** Undoes all that {@link #register} did, however far it came. Safe to repeat. */
    void unregister(String capture, Consumer<String> report);

    /** A position at or past every commit so far, which the stream will reach without further writes. */
    Csn markNow();

    LogState logState(String capture);

    /** If the database has heartbeats and one is due for this Extract, makes it and returns its time in microseconds. */
    OptionalLong beat(String extract);

    /** What a load can read: the selected {@link #tables}, and the views that the selection names without a wildcard. */
    List<TableDefinition> loadable(TableSelection selection);

    Optional<Drift> drift(CaptureRequest request);

    /**
     * Feeds the sink every later transaction, whole and in commit order, until the signal is raised. Refuses to start
     * if any may be missing. Once the sink has heard that it started, another thread may use the other methods.
     */
    void capture(CaptureRequest request, ChangeSink sink, StopSignal stop);

    /** Opens one consistent view of the tables that knows its CSN. */
    Snapshot snapshotForLoad(List<TableDefinition> tables, Consumer<String> report);

    /** Opens one consistent view of the tables, with no more than the right to read them. */
    Snapshot snapshot(List<TableDefinition> tables);

    @Override
    void close();
}
