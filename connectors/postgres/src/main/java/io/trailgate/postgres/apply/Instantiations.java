package io.trailgate.postgres.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.session.Session;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The CSNs as of which other tools have loaded target tables. Their table exists only while it has rows. */
public final class Instantiations {
    static final TableName TABLE = OwnObjects.table("instantiation");

    private static final String CREATION = """
            CREATE TABLE trailgate.instantiation (
              target_schema text, target_table text, csn pg_lsn NOT NULL, PRIMARY KEY (target_schema, target_table));
            COMMENT ON TABLE trailgate.instantiation IS 'Format 1'
            """;

    private final Session session;
    private final OwnObjects own;

    public Instantiations(Session session) {
        this.session = session;
        own = new OwnObjects(session);
    }

    public void set(TableName table, @Nullable Csn csn) {
        own.change(() -> {
            if (csn == null) {
                forget(List.of(table));
                Bookkeeping.dropIfUnused(session);
                return;
            }
            own.provide(TABLE, CREATION, "TARGET_PRIVILEGE");
            // What the table held before says nothing any more. The next Replicat to take it makes a new mark.
            if (own.exists(Marks.TABLE)) {
                // One that went on running would apply changes now, and again when it starts from this CSN.
                session.values(
                                "DELETE FROM trailgate.load_mark WHERE target_schema = ? AND target_table = ? RETURNING stream",
                                table.schema(),
                                table.name())
                        .forEach(new CheckpointTables(session)::fence);
            }
            session.update(
                    "INSERT INTO trailgate.instantiation VALUES (?, ?, ?::pg_lsn)"
                            + " ON CONFLICT (target_schema, target_table) DO UPDATE SET csn = excluded.csn",
                    table.schema(),
                    table.name(),
                    csn.toString());
        });
    }

    void forget(Collection<TableName> tables) {
        if (!tables.isEmpty() && own.exists(TABLE)) {
            session.update(
                    "DELETE FROM trailgate.instantiation"
                            + " WHERE (target_schema, target_table) IN (SELECT * FROM unnest(?::text[], ?::text[]))",
                    Bookkeeping.column(tables, TableName::schema),
                    Bookkeeping.column(tables, TableName::name));
            own.dropIfEmpty(TABLE);
        }
    }

    Map<TableName, Csn> all() {
        if (!own.exists(TABLE)) {
            return Map.of();
        }
        return session
                .query(
                        "SELECT target_schema, target_table, csn FROM trailgate.instantiation",
                        row -> Map.entry(
                                new TableName(row.getString(1), row.getString(2)), Csn.parse(row.getString(3))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
