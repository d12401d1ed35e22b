package io.trailgate.postgres.apply;

import io.trailgate.core.Operation;
import io.trailgate.postgres.catalog.Attribute;
import io.trailgate.postgres.session.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Writes the statement for one shape of change. The same text serves one row or, through {@code unnest}, a set. */
final class Dml {
    static final int NO_COLUMN = -1;

    /**
     * What tells one statement from another.
     *
     * @param asSet whether each parameter is an array with an element per row
     * @param sieve for a keyless table, a column with no NULLs in these rows that narrows the search
     */
    record Shape(Operation operation, BitSet columns, boolean asSet, int sieve) {}

    /** A parameter: a column of the row that holds the key, or of the row that holds the new values. */
    record Slot(int column, boolean ofKey) {}

    private final Fit fit;
    private final Shape shape;
    private final int[] key;
    private final String table;
    private final List<Slot> slots = new ArrayList<>();
    private final String sql;

    Dml(Fit fit, Shape shape) {
        this.fit = fit;
        this.shape = shape;
        key = fit.route().source().identifyingColumns();
        table = fit.table().sqlForRows();
        sql = switch (shape.operation()) {
            case INSERT -> insert();
            case UPDATE -> update();
            case DELETE -> "DELETE FROM " + table + " t USING " + located(new int[0]);
            case TRUNCATE -> throw new IllegalArgumentException("TRUNCATE has no rows");
        };
    }

    String sql() {
        return sql;
    }

    /** In the order of the statement's parameters. */
    List<Slot> slots() {
        return slots;
    }

    private String insert() {
        int[] columns = shape.columns().stream().toArray();
        return insertInto(join(columns, this::name)) + "* FROM " + rows(new int[0], columns);
    }

    private String insertInto(String columns) {
        return "INSERT INTO " + Sql.name(fit.table().name()) + " (" + columns + ") OVERRIDING SYSTEM VALUE SELECT ";
    }

    private String update() {
        // An update that changes nothing must still find its row.
        int[] columns =
                shape.columns().isEmpty() ? key : shape.columns().stream().toArray();
        if (Arrays.stream(columns).noneMatch(i -> fit.target(i).alwaysIdentity())) {
            return "UPDATE " + table + " t SET " + join(columns, i -> name(i) + " = u.v" + i) + " FROM "
                    + located(columns);
        }
        // No UPDATE may set an identity that is GENERATED ALWAYS, so the row is taken out and put back.
        Map<String, String> values = new LinkedHashMap<>();
        for (Attribute attribute : fit.table().attributes()) {
            if (!attribute.isGenerated()) {
                values.put(Sql.name(attribute.name()), "t." + Sql.name(attribute.name()));
            }
        }
        Arrays.stream(columns).forEach(i -> values.put(name(i), "u.v" + i));
        return "WITH gone AS (DELETE FROM " + table + " t USING " + located(columns) + " RETURNING "
                + String.join(", ", values.values()) + ") " + insertInto(String.join(", ", values.keySet()))
                + "* FROM gone";
    }

    /** The sources and the WHERE clause that pair each row {@code t} with its new values {@code u}. */
    private String located(int[] values) {
        String byAddress = " found WHERE t.ctid = found.tid AND t.tableoid = found.rel";
        if (fit.route().source().keyless()) {
            return (values.length == 0 ? "" : rows(new int[0], values) + ", ")
                    + (shape.asSet() ? copiesOfEach() : oneCopy())
                    + byAddress;
        }
        String rows = rows(key, values);
        if (!shape.asSet() || fit.table().relation().partitioned()) {
            return rows + " WHERE " + keyCompared("t", "=");
        }
        // Given a join on equality, the planner may walk a table that it believes small once for the whole set, and
        // the set once for each of its rows. Neither form below allows that. The first costs least.
        if (key.length == 1) {
            return rows + " WHERE " + keyCompared("t", ">=") + " AND " + keyCompared("t", "<=");
        }
        return rows + ", LATERAL (SELECT f.tableoid AS rel, f.ctid AS tid FROM " + table + " f WHERE "
                + keyCompared("f", "=") + " OFFSET 0)" + byAddress;
    }

    private String keyCompared(String alias, String symbol) {
        return Arrays.stream(key)
                .mapToObj(i -> column(alias, i) + " " + fit.target(i).type().operator(symbol) + " u.k" + i)
                .collect(Collectors.joining(" AND "));
    }

    // Keyless rows are compared as text: some types have no equality, and for others it is looser than sameness.

    private String oneCopy() {
        return "(SELECT f.tableoid AS rel, f.ctid AS tid FROM " + table + " f WHERE " + sieve() + storedImage() + " = ("
                + wantedImages() + ") LIMIT 1)";
    }

    /** One scan finds as many copies of each row as the set holds. {@code IS TRUE} makes a hash table of the set. */
    private String copiesOfEach() {
        return "(WITH wanted AS MATERIALIZED (" + wantedImages() + ") SELECT rel, tid FROM ("
                + "SELECT rel, tid, row_number() OVER (PARTITION BY image ORDER BY tid NULLS FIRST) AS place,"
                + " count(*) FILTER (WHERE tid IS NULL) OVER (PARTITION BY image) AS copies FROM ("
                + "SELECT f.tableoid AS rel, f.ctid AS tid, " + storedImage() + " AS image FROM " + table + " f WHERE "
                + sieve() + "(" + storedImage() + " IN (SELECT image FROM wanted)) IS TRUE"
                + " UNION ALL SELECT NULL, NULL, image FROM wanted) x) y WHERE tid IS NOT NULL AND place <= 2 * copies)";
    }

    private String storedImage() {
        return "ROW(" + join(key, i -> "f." + name(i)) + ")::text COLLATE \"C\"";
    }

    private String wantedImages() {
        return "SELECT ROW(u.*)::text COLLATE \"C\" AS image FROM " + rows(key, new int[0]);
    }

    private String sieve() {
        int i = shape.sieve();
        if (i == NO_COLUMN) {
            return "";
        }
        String values = "SELECT " + parameter(new Slot(i, true));
        if (!shape.asSet()) {
            return column("f", i) + " = (" + values + ") AND ";
        }
        return fit.searchable(i)
                ? column("f", i) + " = ANY (ARRAY(" + values + ")) AND "
                : "(" + column("f", i) + " IN (" + values + ")) IS TRUE AND ";
    }

    /** In a select list, unnest streams its elements; in FROM it would store them first. */
    private String rows(int[] keys, int[] values) {
        StringJoiner list = new StringJoiner(", ", "(SELECT ", ") u");
        Arrays.stream(keys).forEach(i -> list.add(parameter(new Slot(i, true)) + " AS k" + i));
        Arrays.stream(values).forEach(i -> list.add(parameter(new Slot(i, false)) + " AS v" + i));
        return list.toString();
    }

    /** The cast names no length, so that it is the assignment that checks the value, and nothing is cut. */
    private String parameter(Slot slot) {
        slots.add(slot);
        return (shape.asSet() ? "unnest(?)" : "?") + cast(fit, slot.column());
    }

    static String cast(Fit fit, int column) {
        return "::" + fit.target(column).type().sql();
    }

    /** Some operators are not found through a domain. */
    private String column(String alias, int i) {
        Attribute target = fit.target(i);
        return alias + "." + name(i) + (target.typeOid() == target.type().oid() ? "" : cast(fit, i));
    }

    private String name(int column) {
        return Sql.name(fit.source(column).name());
    }

    private static String join(int[] columns, IntFunction<String> each) {
        return Arrays.stream(columns).mapToObj(each).collect(Collectors.joining(", "));
    }
}
