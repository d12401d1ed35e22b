package io.trailgate.postgres.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Formats;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.SchemaStep;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Checkpoint;
import io.trailgate.core.connector.Claim;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a target keeps for one stream: its checkpoint, its marks, and the schema steps still to run. */
final class Bookkeeping {
    private static final int FORMAT = 1;
    private static final TableName STEPS = OwnObjects.table("schema_step");

    /** These three come and go together. */
    private static final String CREATION = CheckpointTables.creation(CheckpointTables.OWN) + Marks.CREATION + """
            CREATE TABLE trailgate.schema_step (
              stream text, number int, phase text NOT NULL, object text NOT NULL, statement text NOT NULL,
              required boolean NOT NULL, PRIMARY KEY (stream, number))
            """;

    private final Session session;
    private final OwnObjects own;
    private final TableName table;
    private final String checkpoints;
    private final String stream;

    /** The table is the one that holds the stream's checkpoint. */
    Bookkeeping(Session session, TableName table, String stream) {
        this.session = session;
        this.table = table;
        this.stream = stream;
        own = new OwnObjects(session);
        checkpoints = Sql.name(table);
    }

    private boolean named() {
        return !table.equals(CheckpointTables.OWN);
    }

    /** Within {@link OwnObjects#change}. */
    void create(Checkpoint start, List<LoadMark> marks, List<SchemaStep> steps) {
        if (named()) {
            new CheckpointTables(session).require(table);
        }
        own.provide(Marks.TABLE, CREATION, "TARGET_PRIVILEGE");
        session.update(
                "INSERT INTO " + checkpoints + " (stream, format, source, csn, commit_time_micros, load)"
                        + " VALUES (?, ?, ?, ?::pg_lsn, ?, ?)",
                stream,
                FORMAT,
                start.source(),
                start.csn().toString(),
                start.commitTimeMicros(),
                start.load());
        new Marks(session).create(start.source(), stream, marks);
        new Instantiations(session).forget(marks.stream().map(LoadMark::target).toList());
        session.update(
                "INSERT INTO trailgate.schema_step SELECT ?, n, a, b, c, d::boolean"
                        + " FROM unnest(?::text[], ?::text[], ?::text[], ?::text[]) WITH ORDINALITY s (a, b, c, d, n)",
                stream,
                column(steps, step -> step.phase().name()),
                column(steps, SchemaStep::object),
                column(steps, SchemaStep::sql),
                column(steps, step -> Boolean.toString(step.required())));
    }

    static <T> String[] column(Collection<T> rows, Function<T, String> value) {
        return rows.stream().map(value).toArray(String[]::new);
    }

    /** Within {@link OwnObjects#change}. */
    void drop(Consumer<String> report) {
        int removed = checkpoint().isEmpty() ? 0 : deleteFrom(table);
        if (own.exists(Marks.TABLE)) {
            List<String> unbuilt = pendingSteps().stream()
                    .map(pending -> pending.step().object())
                    .toList();
            if (!unbuilt.isEmpty()) {
                report.accept("The load was not complete. The target still lacks: " + Findings.list(unbuilt) + ".");
            }
            removed += deleteFrom(Marks.TABLE) + deleteFrom(STEPS);
        }
        if (removed > 0) {
            dropIfUnused(session);
            report.accept("Removed the checkpoint from the target.");
        }
    }

    /** Within {@link OwnObjects#change}. With no checkpoint, nothing says what the tables hold, so their marks stay. */
    void retire() {
        checkpoint(" FOR UPDATE").ifPresent(last -> {
            deleteFrom(table);
            new Marks(session).release(stream, last.load().isEmpty() ? last.csn() : null);
            dropIfUnused(session);
        });
    }

    private int deleteFrom(TableName from) {
        return session.update("DELETE FROM " + Sql.name(from) + " WHERE stream = ?", stream);
    }

    /** Within {@link OwnObjects#change}. */
    static void dropIfUnused(Session session) {
        OwnObjects own = new OwnObjects(session);
        if (Stream.of(CheckpointTables.OWN, Marks.TABLE, STEPS).allMatch(each -> own.owned(each) && own.empty(each))
                && !own.exists(Instantiations.TABLE)
                && new CheckpointTables(session).names().isEmpty()) {
            session.execute("DROP TABLE trailgate.checkpoint, trailgate.load_mark, trailgate.schema_step");
        }
        own.dropSchemaIfEmpty();
    }

    Optional<Checkpoint> checkpoint() {
        return checkpoint("");
    }

    private Optional<Checkpoint> checkpoint(String locking) {
        if (named() ? !new CheckpointTables(session).names().contains(table) : !own.exists(table)) {
            return Optional.empty();
        }
        return session
                .query(
                        "SELECT * FROM " + checkpoints + " WHERE stream = ?" + locking,
                        row -> {
                            if (row.getInt("format") != FORMAT) {
                                throw Formats.tooNew("The target's checkpoint", row.getInt("format"), FORMAT);
                            }
                            return new Checkpoint(
                                    row.getString("source"),
                                    Csn.parse(row.getString("csn")),
                                    row.getLong("commit_time_micros"),
                                    row.getString("load"));
                        },
                        stream)
                .stream()
                .findFirst();
    }

    String owner() {
        return session.value("SELECT owner FROM " + checkpoints + " WHERE stream = ?", stream);
    }

    /** Waits for a commit that is under way. */
    long newEpoch(String owner, boolean takeOver) {
        return session
                .query(
                        "UPDATE " + checkpoints + " SET epoch = epoch + 1, owner = ?"
                                + " WHERE stream = ? AND (? OR owner = ?) RETURNING epoch",
                        row -> row.getLong(1),
                        owner,
                        stream,
                        takeOver,
                        owner)
                .stream()
                .findFirst()
                .orElseThrow(this::fenced);
    }

    /** Keeps the epoch from changing until the transaction ends. */
    void holdEpoch(long epoch) {
        if (session.values("SELECT 1 FROM " + checkpoints + " WHERE stream = ? AND epoch = ? FOR SHARE", stream, epoch)
                .isEmpty()) {
            throw fenced();
        }
    }

    void advance(long epoch, Csn csn, long commitTimeMicros) {
        String sql =
                "UPDATE " + checkpoints + " SET csn = ?::pg_lsn, commit_time_micros = ? WHERE stream = ? AND epoch = ?";
        if (session.update(sql, csn.toString(), commitTimeMicros, stream, epoch) != 1) {
            throw fenced();
        }
    }

    ProblemException fenced() {
        return new Problem(
                        "FENCED",
                        "Another process has taken over stream " + stream
                                + " on the target or one of its tables, or removed it. This one"
                                + " has stopped, so that nothing is applied twice.",
                        "Run one process per replication, and do not run copies of a home folder. After SET INSTANTIATION CSN, start the Replicat again.")
                .stop();
    }

    List<Claim.PendingStep> pendingSteps() {
        return session.query(
                "SELECT number, phase, object, statement, required FROM trailgate.schema_step"
                        + " WHERE stream = ? ORDER BY number",
                row -> new Claim.PendingStep(
                        row.getInt(1),
                        new SchemaStep(
                                SchemaStep.Phase.valueOf(row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5))),
                stream);
    }

    void strikeStep(int number) {
        session.update("DELETE FROM trailgate.schema_step WHERE stream = ? AND number = ?", stream, number);
    }
}
