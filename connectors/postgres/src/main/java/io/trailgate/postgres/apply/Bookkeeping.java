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
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Our own tables on a target: a checkpoint per stream, a mark per loaded table, and the schema steps still to run. */
final class Bookkeeping {
    private static final int FORMAT = 1;

    private static final String TABLES = """
            CREATE TABLE trailgate.checkpoint (
              stream text PRIMARY KEY, format int NOT NULL, source text NOT NULL, csn pg_lsn NOT NULL,
              progress text NOT NULL DEFAULT '', commit_time_micros bigint NOT NULL,
              epoch bigint NOT NULL DEFAULT 0, owner text NOT NULL DEFAULT '');
            CREATE TABLE trailgate.load_mark (
              target_schema text, target_table text, source text, source_schema text, source_table text,
              selection text NOT NULL, loaded_at pg_lsn, stream text NOT NULL,
              PRIMARY KEY (target_schema, target_table, source, source_schema, source_table));
            CREATE TABLE trailgate.schema_step (
              stream text, number int, phase text NOT NULL, object text NOT NULL, statement text NOT NULL,
              required boolean NOT NULL, PRIMARY KEY (stream, number))
            """;

    /** Marks the schema as one that we may drop again. */
    private static final String OURS = "Trailgate keeps its checkpoints here.";

    private static final String SET_UP_LOCK = "SELECT pg_advisory_xact_lock(hashtext('trailgate bookkeeping'))";

    /** A table of this database that a stream fills. */
    record Feed(TableName table, String source, TableName sourceTable, String stream) {}

    private final Session session;
    private final String stream;

    Bookkeeping(Session session, String stream) {
        this.session = session;
        this.stream = stream;
    }

    boolean exists() {
        return session.holds("SELECT EXISTS (SELECT FROM pg_class WHERE relname = 'checkpoint'"
                + " AND relnamespace = to_regnamespace('trailgate'))");
    }

    /** Whether the connected role may create the tables, or use those that are there. */
    boolean permitted() {
        if (!schemaExists()) {
            return session.holds("SELECT has_database_privilege(current_database(), 'CREATE')");
        }
        return session.holds("SELECT has_schema_privilege('trailgate', 'USAGE')")
                && session.holds(
                        exists()
                                ? "SELECT has_table_privilege('trailgate.checkpoint', 'UPDATE')"
                                : "SELECT has_schema_privilege('trailgate', 'CREATE')");
    }

    boolean schemaExists() {
        return session.holds("SELECT to_regnamespace('trailgate') IS NOT NULL");
    }

    /** Within a transaction. */
    void create(Checkpoint start, List<LoadMark> marks, List<SchemaStep> steps) {
        session.execute(SET_UP_LOCK);
        if (!schemaExists()) {
            session.execute("CREATE SCHEMA trailgate; COMMENT ON SCHEMA trailgate IS " + Sql.literal(OURS));
        }
        if (!exists()) {
            session.execute(TABLES);
        }
        session.update(
                "INSERT INTO trailgate.checkpoint (stream, format, source, csn, commit_time_micros)"
                        + " VALUES (?, ?, ?, ?::pg_lsn, ?)",
                stream,
                FORMAT,
                start.source(),
                start.csn().toString(),
                start.commitTimeMicros());
        session.update(
                "INSERT INTO trailgate.load_mark SELECT a, b, ?, c, d, e, nullif(f, '')::pg_lsn, ?"
                        + " FROM unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[]) m (a, b, c, d, e, f)",
                start.source(),
                stream,
                column(marks, mark -> mark.target().schema()),
                column(marks, mark -> mark.target().name()),
                column(marks, mark -> mark.source().schema()),
                column(marks, mark -> mark.source().name()),
                column(marks, LoadMark::selection),
                column(marks, mark -> Objects.toString(mark.loadedAt(), "")));
        session.update(
                "INSERT INTO trailgate.schema_step SELECT ?, n, a, b, c, d::boolean"
                        + " FROM unnest(?::text[], ?::text[], ?::text[], ?::text[]) WITH ORDINALITY s (a, b, c, d, n)",
                stream,
                column(steps, step -> step.phase().name()),
                column(steps, SchemaStep::object),
                column(steps, SchemaStep::sql),
                column(steps, step -> Boolean.toString(step.required())));
    }

    private static <T> String[] column(List<T> rows, Function<T, String> value) {
        return rows.stream().map(value).toArray(String[]::new);
    }

    /** Within a transaction. The tables go with the last stream. */
    void drop(Consumer<String> report) {
        session.execute(SET_UP_LOCK);
        if (!exists() || (checkpoint().isEmpty() && marks().isEmpty())) {
            return;
        }
        List<String> unbuilt =
                pendingSteps().stream().map(pending -> pending.step().object()).toList();
        if (!unbuilt.isEmpty()) {
            report.accept("The load was not complete. The target still lacks: " + Findings.list(unbuilt) + ".");
        }
        for (String table : List.of("checkpoint", "load_mark", "schema_step")) {
            session.update("DELETE FROM trailgate." + table + " WHERE stream = ?", stream);
        }
        if (!session.holds("SELECT EXISTS (SELECT FROM trailgate.checkpoint)")) {
            session.execute("DROP TABLE trailgate.checkpoint, trailgate.load_mark, trailgate.schema_step");
            if (session.holds(
                    "SELECT obj_description(oid, 'pg_namespace') = ? AND NOT EXISTS (SELECT FROM pg_depend"
                            + " WHERE refclassid = 'pg_namespace'::regclass AND refobjid = n.oid)"
                            + " FROM pg_namespace n WHERE nspname = 'trailgate'",
                    OURS)) {
                session.execute("DROP SCHEMA trailgate");
            }
        }
        report.accept("Removed the checkpoint from the target.");
    }

    Optional<Checkpoint> checkpoint() {
        if (!exists()) {
            return Optional.empty();
        }
        return session
                .query(
                        "SELECT * FROM trailgate.checkpoint WHERE stream = ?",
                        row -> {
                            if (row.getInt("format") != FORMAT) {
                                throw Formats.tooNew("The target's checkpoint", row.getInt("format"), FORMAT);
                            }
                            return new Checkpoint(
                                    row.getString("source"),
                                    Csn.parse(row.getString("csn")),
                                    row.getLong("commit_time_micros"));
                        },
                        stream)
                .stream()
                .findFirst();
    }

    String owner() {
        return session.value("SELECT owner FROM trailgate.checkpoint WHERE stream = ?", stream);
    }

    /** Waits for a commit that is under way. */
    long newEpoch(String owner, boolean takeOver) {
        return session
                .query(
                        "UPDATE trailgate.checkpoint SET epoch = epoch + 1, owner = ?"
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
        if (session.values("SELECT 1 FROM trailgate.checkpoint WHERE stream = ? AND epoch = ? FOR SHARE", stream, epoch)
                .isEmpty()) {
            throw fenced();
        }
    }

    void advance(long epoch, Csn csn, long commitTimeMicros) {
        String sql =
                "UPDATE trailgate.checkpoint SET csn = ?::pg_lsn, commit_time_micros = ? WHERE stream = ? AND epoch = ?";
        if (session.update(sql, csn.toString(), commitTimeMicros, stream, epoch) != 1) {
            throw fenced();
        }
    }

    ProblemException fenced() {
        return new Problem(
                        "FENCED",
                        "Another process has taken over stream " + stream + " on the target, or removed it. This one"
                                + " has stopped, so that nothing is applied twice.",
                        "Run one process per replication, and do not run copies of a home folder.")
                .stop();
    }

    List<LoadMark> marks() {
        return session.query(
                "SELECT source_schema, source_table, target_schema, target_table, selection, loaded_at"
                        + " FROM trailgate.load_mark WHERE stream = ? ORDER BY 3, 4, 1, 2",
                row -> new LoadMark(
                        new TableName(row.getString(1), row.getString(2)),
                        new TableName(row.getString(3), row.getString(4)),
                        row.getString(5),
                        row.getString(6) == null ? null : Csn.parse(row.getString(6)), stream),
                stream);
    }

    void markLoaded(TableName target, Csn csn) {
        session.update(
                "UPDATE trailgate.load_mark SET loaded_at = ?::pg_lsn"
                        + " WHERE target_schema = ? AND target_table = ? AND stream = ?",
                csn.toString(),
                target.schema(),
                target.name(),
                stream);
    }

    /** What all streams feed, as far as the role may see. */
    List<Feed> feeds() {
        if (!exists() || !permitted()) {
            return List.of();
        }
        return session.query(
                "SELECT target_schema, target_table, source, source_schema, source_table, stream FROM trailgate.load_mark",
                row -> new Feed(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getString(3),
                        new TableName(row.getString(4), row.getString(5)),
                        row.getString(6)));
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
