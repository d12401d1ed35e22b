package io.trailgate.postgres.source;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Column;
import io.trailgate.core.Csn;
import io.trailgate.core.Encoding;
import io.trailgate.core.OutageException;
import io.trailgate.core.PortableType;
import io.trailgate.core.Problem;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.RowSink;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.postgres.catalog.Definitions;
import io.trailgate.postgres.session.Endpoint;
import io.trailgate.postgres.session.Session;
import io.trailgate.postgres.session.Sql;
import java.io.Reader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** A snapshot that one connection holds open, with its tables locked against rewrites, for others to import. */
final class PostgresSnapshot implements Snapshot {
    private static final long FEWEST_PAGES = 1024;
    private static final long MOST_PAGES = 32_768;
    private static final int CHUNKS_PER_READER = 4;

    /** The signature, flags and extension length that lead binary COPY data. */
    private static final int COPY_HEADER = 19;

    /** What the making of a slot hands out. */
    record Export(String name, Csn csn) {}

    private record Size(long pages, double rows) {}

    private final Endpoint endpoint;
    private final Session holder;
    private final @Nullable Export export;
    private final String name;
    private final Map<Long, Size> sizes = new HashMap<>();

    static Snapshot open(Endpoint endpoint, List<TableDefinition> tables, @Nullable Export export) {
        Session holder = endpoint.open();
        try {
            return new PostgresSnapshot(endpoint, holder, tables, export);
        } catch (RuntimeException e) {
            holder.close();
            throw e;
        }
    }

    private PostgresSnapshot(Endpoint endpoint, Session holder, List<TableDefinition> tables, @Nullable Export export) {
        this.endpoint = endpoint;
        this.holder = holder;
        this.export = export;
        enter(holder, export == null ? null : export.name());
        List<TableName> plain = tables.stream()
                .filter(table -> !Definitions.isView(table))
                .map(TableDefinition::name)
                .toList();
        if (!plain.isEmpty()) {
            holder.execute("LOCK TABLE " + Sql.only(plain) + " IN ACCESS SHARE MODE");
        }
        // LOCK refuses a materialized view. A query locks it, and all the tables that a view reads.
        tables.stream()
                .filter(Definitions::isView)
                .forEach(view -> holder.execute("SELECT * FROM " + Sql.name(view.name()) + " LIMIT 0"));
        // A table that was truncated or rewritten since the snapshot looks empty in it. The function sees the present.
        List<Boolean> intact = holder.query(
                """
                SELECT oid, relkind = 'v' OR relfilenode = pg_relation_filenode(oid), pages,
                       pages * CASE WHEN reltuples > 0 AND relpages > 0 THEN reltuples / relpages ELSE 60 END
                FROM pg_class, LATERAL (SELECT pg_relation_size(oid) / current_setting('block_size')::int AS pages) s
                WHERE oid IN (SELECT unnest(?::oid[])
                              UNION SELECT relation FROM pg_locks WHERE ? AND pid = pg_backend_pid() AND relation >= 16384)
                  AND relkind IN ('r', 'm', 'v')
                """,
                row -> {
                    sizes.put(row.getLong(1), new Size(row.getLong(3), row.getDouble(4)));
                    return row.getBoolean(2);
                },
                Sql.oids(tables.stream().map(TableDefinition::id).toList()),
                plain.size() < tables.size());
        if (intact.contains(false)) {
            throw new OutageException(
                    new Problem("SNAPSHOT_OVERTAKEN", "A table was rewritten as the snapshot was taken.", "Try again."),
                    null);
        }
        name = holder.value("SELECT pg_export_snapshot()");
    }

    /**
     * DDL that waits for the holder's lock would make a reader wait too, and the application behind it, in a circle
     * that the server cannot see. The timeout breaks it by giving the snapshot up.
     */
    private static void enter(Session session, @Nullable String snapshot) {
        session.execute("SET lock_timeout = '3s'; SET enable_tidscan = on; SET max_parallel_workers_per_gather = 0");
        session.begin();
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
                + (snapshot == null ? "" : "; SET TRANSACTION SNAPSHOT " + Sql.literal(snapshot)));
    }

    @Override
    public Csn csn() {
        return requireNonNull(export, "only a load's snapshot knows its CSN").csn();
    }

    @Override
    public List<Chunk> split(TableDefinition table, int readers) {
        Size size = sizes.getOrDefault(table.id(), new Size(0, 0));
        if (Definitions.isView(table)) {
            return List.of(new Chunk(table, 0, Long.MAX_VALUE, Math.round(size.rows())));
        }
        long step =
                Math.max(FEWEST_PAGES, Math.min(MOST_PAGES, size.pages() / ((long) readers * CHUNKS_PER_READER) + 1));
        List<Chunk> chunks = new ArrayList<>();
        long from = 0;
        do {
            long pages = Math.min(step, size.pages() - from);
            long rows = Math.round(size.rows() * pages / Math.max(1, size.pages()));
            chunks.add(new Chunk(table, from, from + step >= size.pages() ? Long.MAX_VALUE : from + step, rows));
            from += step;
        } while (from < size.pages());
        return chunks;
    }

    @Override
    public Reader openReader() {
        Session session = endpoint.open();
        try {
            enter(session, name);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        return new Reader() {
            @Override
            public void read(Chunk chunk, RowSink rows) {
                try {
                    copy(session.driver().getCopyAPI().copyOut(copyStatement(session, chunk)), rows);
                } catch (SQLException e) {
                    throw Restriction.failure(session, chunk, e);
                }
            }

            @Override
            public void close() {
                session.close();
            }
        };
    }

    /** After its count of fields, a row of binary COPY already has the form of a {@link Row}. */
    private static void copy(CopyOut out, RowSink rows) throws SQLException {
        int at = COPY_HEADER + 2;
        for (byte[] message = out.readFromCopy(); message != null; message = out.readFromCopy()) {
            if (message[at - 2] >= 0) {
                rows.row(message, at, message.length - at);
            }
            at = 2;
        }
    }

    private static String copyStatement(Session session, Chunk chunk) {
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        if (chunk.from() > 0) {
            where.add("ctid >= '(" + chunk.from() + ",0)'");
        }
        if (chunk.to() != Long.MAX_VALUE) {
            where.add("ctid < '(" + chunk.to() + ",0)'");
        }
        if (!chunk.restriction().isEmpty()) {
            where.add(Restriction.condition(session, chunk));
        }
        return "COPY (SELECT "
                + chunk.table().columns().stream().map(PostgresSnapshot::select).collect(Collectors.joining(", "))
                + " FROM ONLY " + Sql.name(chunk.table().name()) + where + ") TO STDOUT (FORMAT binary)";
    }

    /** concat uses the type's output function, as the stream does; a cast to text does not always. */
    private static String select(Column column) {
        String name = Sql.name(column.name());
        return column.encoding() == Encoding.BINARY || column.type() == PortableType.TEXT
                ? name
                : "CASE WHEN num_nulls(" + name + ") = 0 THEN concat(" + name + ") END";
    }

    @Override
    public void close() {
        holder.close();
    }
}
