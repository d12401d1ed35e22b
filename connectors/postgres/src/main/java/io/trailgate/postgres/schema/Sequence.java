package io.trailgate.postgres.schema;

import io.trailgate.core.TableName;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sequence on one server.
 *
 * @param column the replicated column that owns it
 * @param position null if the user may not read it
 */
record Sequence(
        long oid,
        TableName name,
        @Nullable Column column,
        boolean identity,
        long increment,
        long min,
        long max,
        boolean selectable,
        boolean updatable,
        @Nullable Position position) {
    /** Each sequence in a query takes a lock and a branch of a UNION. */
    private static final int READ_AT_ONCE = 200;

    /** @param table its table's place in the list that was asked for, which is the same on both servers */
    record Column(int table, String name) {}

    /** @param called whether the value has been handed out, or is the next to be */
    record Position(long value, boolean called) {
        BigInteger next(long increment) {
            return BigInteger.valueOf(value).add(BigInteger.valueOf(called ? increment : 0));
        }
    }

    /** The sequences of some tables, and all of some schemas. One that several partitions share comes for each. */
    static List<Sequence> read(Connection connection, long[] tables, String[] schemas) throws SQLException {
        List<Sequence> sequences =
                Queries.rows(connection, Queries.load("sequence-positions"), Sequence::read, tables, schemas);
        // The catalog shows no value for one that was never called, though it may have been restarted elsewhere.
        List<String> queries = sequences.stream()
                .filter(sequence -> sequence.position == null && sequence.selectable)
                .map(sequence -> "SELECT " + sequence.oid + ", last_value, is_called FROM " + sequence.quoted())
                .distinct()
                .toList();
        Map<Long, Position> positions = new HashMap<>();
        for (int from = 0; from < queries.size(); from += READ_AT_ONCE) {
            List<String> batch = queries.subList(from, Math.min(from + READ_AT_ONCE, queries.size()));
            Queries.rows(
                            connection,
                            String.join(" UNION ALL ", batch),
                            row -> Map.entry(row.getLong(1), new Position(row.getLong(2), row.getBoolean(3))))
                    .forEach(entry -> positions.put(entry.getKey(), entry.getValue()));
        }
        return sequences.stream()
                .map(sequence -> sequence.at(positions.getOrDefault(sequence.oid, sequence.position)))
                .toList();
    }

    private static Sequence read(ResultSet row) throws SQLException {
        Long last = row.getObject("last_value", Long.class);
        int table = row.getInt("ordinal");
        return new Sequence(
                row.getLong("oid"),
                new TableName(row.getString("schema"), row.getString("name")),
                table == 0 ? null : new Column(table, row.getString("column")),
                row.getBoolean("identity"),
                row.getLong("increment"),
                row.getLong("min"),
                row.getLong("max"),
                row.getBoolean("selectable"),
                row.getBoolean("updatable"),
                last == null ? null : new Position(last, true));
    }

    Sequence at(@Nullable Position moved) {
        return new Sequence(oid, name, column, identity, increment, min, max, selectable, updatable, moved);
    }

    /** Whether setting it there would make its next value a later one. */
    boolean isBehind(Position other) {
        return position != null && other.next(increment).compareTo(position.next(increment)) == Long.signum(increment);
    }

    private String quoted() {
        return Queries.quote(name.schema()) + "." + Queries.quote(name.name());
    }
}
