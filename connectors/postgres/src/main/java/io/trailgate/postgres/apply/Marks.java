package io.trailgate.postgres.apply;

import static io.trailgate.postgres.apply.Bookkeeping.column;

import io.trailgate.core.Csn;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.LoadMark;
import io.trailgate.core.connector.Route;
import io.trailgate.postgres.catalog.OwnObjects;
import io.trailgate.postgres.session.Session;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The marks of all streams. They share one table, wherever the checkpoints are. */
final class Marks {
    static final TableName TABLE = OwnObjects.table("load_mark");

    static final String CREATION = """
            CREATE TABLE trailgate.load_mark (
              target_schema text, target_table text, source text, source_schema text, source_table text,
              selection text NOT NULL, loaded_at pg_lsn, stream text NOT NULL,
              PRIMARY KEY (target_schema, target_table, source, source_schema, source_table));
            """;

    private static final String INSERT = """
            INSERT INTO trailgate.load_mark SELECT a, b, ?, c, d, e, nullif(f, '')::pg_lsn, g
            FROM unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[]) m (a, b, c, d, e, f, g)
            """;

    private static final String OR_REPLACE = """
            ON CONFLICT (target_schema, target_table, source, source_schema, source_table)
            DO UPDATE SET selection = excluded.selection, loaded_at = excluded.loaded_at, stream = excluded.stream
            """;

    /** A table of this database that a stream fills. */
    record Feed(TableName table, String source, TableName sourceTable, String stream) {}

    private final Session session;

    Marks(Session session) {
        this.session = session;
    }

    /** Gives the tables to a new stream, in place of marks that no stream has. Another stream's mark is a failure. */
    void create(String source, String stream, List<LoadMark> marks) {
        session.update(
                "DELETE FROM trailgate.load_mark WHERE stream = ''"
                        + " AND (target_schema, target_table) IN (SELECT * FROM unnest(?::text[], ?::text[]))",
                column(marks, mark -> mark.target().schema()),
                column(marks, mark -> mark.target().name()));
        write(INSERT, source, marks, mark -> stream);
    }

    void save(String source, List<LoadMark> marks) {
        // One statement cannot write a row twice.
        Map<List<TableName>, LoadMark> latest = new LinkedHashMap<>();
        marks.forEach(mark -> latest.put(List.of(mark.source(), mark.target()), mark));
        write(INSERT + OR_REPLACE, source, latest.values(), LoadMark::stream);
    }

    private void write(String sql, String source, Collection<LoadMark> marks, Function<LoadMark, String> stream) {
        session.update(
                sql,
                source,
                column(marks, mark -> mark.target().schema()),
                column(marks, mark -> mark.target().name()),
                column(marks, mark -> mark.source().schema()),
                column(marks, mark -> mark.source().name()),
                column(marks, LoadMark::selection),
                column(marks, mark -> Objects.toString(mark.loadedAt(), "")),
                column(marks, stream));
    }

    /** Leaves a stream's marks to no stream, and moves the finished ones up to the CSN, if there is one. */
    void release(String stream, @Nullable Csn applied) {
        session.update(
                "UPDATE trailgate.load_mark SET stream = '', loaded_at = CASE WHEN loaded_at IS NOT NULL"
                        + " THEN greatest(loaded_at, nullif(?, '')::pg_lsn) END WHERE stream = ?",
                Objects.toString(applied, ""),
                stream);
    }

    List<LoadMark> of(String source) {
        return session.query(
                "SELECT source_schema, source_table, target_schema, target_table, selection, loaded_at, stream"
                        + " FROM trailgate.load_mark WHERE source = ? ORDER BY 3, 4, 1, 2",
                row -> new LoadMark(
                        new TableName(row.getString(1), row.getString(2)),
                        new TableName(row.getString(3), row.getString(4)),
                        row.getString(5),
                        row.getString(6) == null ? null : Csn.parse(row.getString(6)),
                        row.getString(7)),
                source);
    }

    Set<TableName> shared(String source, List<Route> routes) {
        Set<TableName> targets = routes.stream().map(Route::target).collect(Collectors.toSet());
        Set<List<TableName>> ours = routes.stream()
                .map(route -> List.of(route.source().name(), route.target()))
                .collect(Collectors.toSet());
        return all().stream()
                .filter(feed -> targets.contains(feed.table())
                        && !(feed.source().equals(source) && ours.contains(List.of(feed.sourceTable(), feed.table()))))
                .map(Feed::table)
                .collect(Collectors.toSet());
    }

    /** What all streams feed, as far as the role may see. */
    List<Feed> feeds() {
        if (!new OwnObjects(session).usable(TABLE)) {
            return List.of();
        }
        return all().stream().filter(feed -> !feed.stream().isEmpty()).toList();
    }

    private List<Feed> all() {
        return session.query(
                "SELECT target_schema, target_table, source, source_schema, source_table, stream FROM trailgate.load_mark",
                row -> new Feed(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getString(3),
                        new TableName(row.getString(4), row.getString(5)),
                        row.getString(6)));
    }
}
