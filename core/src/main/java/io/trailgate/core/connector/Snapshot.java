package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.TableDefinition;
import java.util.List;

/** One consistent view of some tables, which several threads may read at once. */
public interface Snapshot extends AutoCloseable {
    /**
     * A part of a table. What its bounds mean is the connector's business.
     *
     * @param restriction a user's {@code SQLPREDICATE}, such as {@code WHERE id > 5}; empty for all rows
     */
    record Chunk(TableDefinition table, long from, long to, long estimatedRows, String restriction) {
        public Chunk(TableDefinition table, long from, long to, long estimatedRows) {
            this(table, from, to, estimatedRows, "");
        }

        public Chunk restricted(String sql) {
            return new Chunk(table, from, to, estimatedRows, sql);
        }
    }

    /** One thread's way into the snapshot. */
    interface Reader extends AutoCloseable {
        /** Reads the columns, in the encodings, that the chunk's definition gives. */
        void read(Chunk chunk, RowSink rows);

        @Override
        void close();
    }

    /** The view holds exactly the commits up to this one. Known only to a snapshot for a load. */
    Csn csn();

    /** At least one chunk; together they hold each row once. */
    List<Chunk> split(TableDefinition table, int readers);

    Reader openReader();

    @Override
    void close();
}
