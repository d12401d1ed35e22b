package io.trailgate.postgres.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The checkpoint tables that administrators have named. Their comment tells them from other tables. */
public final class CheckpointTables {
    /** The one that is used where none is named. */
    static final TableName OWN = OwnObjects.table("checkpoint");

    private static final String COMMENT = OwnObjects.COMMENT + "checkpoints.";

    private final Session session;
    private final OwnObjects own;

    public CheckpointTables(Session session) {
        this.session = session;
        own = new OwnObjects(session);
    }

    static String creation(TableName table) {
        return "CREATE TABLE " + Sql.name(table) + """
                 (stream text PRIMARY KEY, format int NOT NULL, source text NOT NULL, csn pg_lsn NOT NULL,
                  progress text NOT NULL DEFAULT '', commit_time_micros bigint NOT NULL,
                  epoch bigint NOT NULL DEFAULT 0, owner text NOT NULL DEFAULT '', load text NOT NULL DEFAULT '');
                """;
    }

    public void add(TableName table) {
        own.change(() -> {
            own.requireFree(table);
            own.provide(
                    table,
                    creation(table) + "COMMENT ON TABLE " + Sql.name(table) + " IS " + Sql.literal(COMMENT),
                    "TARGET_PRIVILEGE");
        });
    }

    List<TableName> names() {
        return session.query("""
                SELECT nspname, relname
                FROM pg_description JOIN pg_class c ON c.oid = objoid JOIN pg_namespace n ON n.oid = relnamespace
                WHERE classoid = 'pg_class'::regclass AND objsubid = 0 AND description = ?
                """, row -> new TableName(row.getString(1), row.getString(2)), COMMENT);
    }

    /** Leaves out the tables that the role may not use. */
    public Map<TableName, List<String>> streams() {
        Map<TableName, List<String>> streams = new TreeMap<>();
        names().stream().filter(own::usable).forEach(table -> streams.put(table, streamsIn(table)));
        return streams;
    }

    private List<String> streamsIn(TableName table) {
        return session.values("SELECT stream FROM " + Sql.name(table) + " ORDER BY 1");
    }

    /** Its streams are retired first, or their marks would no longer tell what the tables hold. */
    public void drop(TableName table) {
        own.change(() -> {
            require(table);
            streamsIn(table).forEach(stream -> new Bookkeeping(session, table, stream).retire());
            session.execute("DROP TABLE " + Sql.name(table));
            Bookkeeping.dropIfUnused(session);
        });
    }

    public void deleteCheckpoint(TableName table, String stream) {
        own.change(() -> {
            require(table);
            new Bookkeeping(session, table, stream).retire();
        });
    }

    /** Ends the stream's epoch, in whichever table its checkpoint is, and returns that checkpoint. */
    Optional<Csn> fence(String stream) {
        return Stream.concat(Stream.of(OWN), names().stream())
                .filter(own::usable)
                .flatMap(table -> session
                        .values(
                                "UPDATE " + Sql.name(table) + " SET epoch = epoch + 1 WHERE stream = ? RETURNING csn",
                                stream)
                        .stream())
                .findFirst()
                .map(Csn::parse);
    }

    void require(TableName table) {
        if (!names().contains(table)) {
            throw new Problem(
                            "NOT_FOUND",
                            "The database has no checkpoint table " + table + ".",
                            "Check the name, or create it with ADD CHECKPOINTTABLE " + table + ".")
                    .stop();
        }
        if (!own.usable(table)) {
            throw own.refusal("TARGET_PRIVILEGE", table).stop();
        }
    }
}
