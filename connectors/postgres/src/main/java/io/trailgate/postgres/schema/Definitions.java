package io.trailgate.postgres.schema;

import io.trailgate.core.SchemaStep.Phase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads, for the objects to create, the text that the target will run, with its schemas renamed. */
final class Definitions {
    /**
     * One step towards an object, or a note on what is left out of it.
     *
     * @param detail what it adds, if the object stands without it
     * @param phase its phase, if not that of the object
     * @param size the bytes of the table that it reads
     */
    record Definition(
            ObjectId id,
            @Nullable String detail,
            @Nullable Phase phase,
            @Nullable String sql,
            @Nullable String note,
            long size) {}

    private final Connection source;
    private final Target target;
    private final String prelude = Queries.load("prelude");

    Definitions(Connection source, Target target) {
        this.source = source;
        this.target = target;
    }

    Map<ObjectId, List<Definition>> of(Set<CatalogObject> objects) throws SQLException {
        List<Definition> definitions = new ArrayList<>();
        Set<String> queries = new TreeSet<>();
        for (CatalogObject object : objects) {
            String query = object.kind.query();
            if (query != null) {
                queries.add(query);
            } else {
                definitions.add(new Definition(object.id, null, null, createContainer(object), null, 0));
            }
        }
        List<ObjectId> ids = objects.stream().map(object -> object.id).toList();
        for (String query : queries) {
            String sql =
                    "SELECT * FROM (" + Queries.load(query) + ") d (classid, objid, detail, phase, sql, note, size)"
                            + " WHERE sql IS NOT NULL OR note IS NOT NULL ORDER BY detail IS NOT NULL, phase IS NULL";
            definitions.addAll(query(sql, ids, this::read));
        }
        return definitions.stream().collect(Collectors.groupingBy(Definition::id));
    }

    /** Runs a query that may use the tables of the prelude, with the given objects as {@code wanted}. */
    <T> List<T> query(String sql, List<ObjectId> wanted, Queries.RowReader<T> reader) throws SQLException {
        return Queries.rows(
                source,
                prelude + sql,
                reader,
                wanted.stream().mapToLong(ObjectId::catalog).toArray(),
                wanted.stream().mapToLong(ObjectId::oid).toArray(),
                target.user.version(),
                target.user.bypassesRowSecurity(),
                target.user.roles().toArray(String[]::new));
    }

    /** How GRANT or COMMENT ON names an object on the target, given how it does on the source. */
    String reference(CatalogObject object, String onSource) {
        return object.kind == Kind.SCHEMA
                ? "SCHEMA " + Queries.quote(target.schema(object))
                : target.renamer.rewrite(onSource);
    }

    private Definition read(ResultSet row) throws SQLException {
        String phase = row.getString("phase");
        String sql = row.getString("sql");
        return new Definition(
                ObjectId.read(row, ""),
                row.getString("detail"),
                phase == null ? null : Phase.valueOf(phase),
                sql == null ? null : target.renamer.rewrite(sql),
                row.getString("note"),
                row.getLong("size"));
    }

    private String createContainer(CatalogObject object) {
        String schema = Queries.quote(target.schema(object));
        if (object.kind == Kind.SCHEMA) {
            return "CREATE SCHEMA IF NOT EXISTS " + schema;
        }
        return "CREATE EXTENSION IF NOT EXISTS " + Queries.quote(object.name)
                + (target.fixedSchema(object) == null ? " WITH SCHEMA " + schema : "");
    }
}
