package io.trailgate.cli.apply;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random transactions over few keys, so that changes in one batch keep running into each other. */
final class Workload {
    /** A statement that breaks a constraint is left out, and its transaction goes on. */
    static final String SET_UP = "CREATE FUNCTION try(statement text) RETURNS void LANGUAGE plpgsql"
            + " AS 'BEGIN EXECUTE statement; EXCEPTION WHEN unique_violation THEN END'";

    private static final int KEYS = 12;
    private static final List<String> TEXTS = List.of("NULL", "''", "'x'", "'NULL'", "E'\\t\\\\N\\n'", "'{\"ü\",}'");

    private final Random random;
    private final Shape shape;

    Workload(Random random, Shape shape) {
        this.random = random;
        this.shape = shape;
    }

    String transaction() {
        return Stream.generate(this::statement)
                .limit(1 + random.nextInt(8))
                .map(sql -> "SELECT try($$" + sql.replace("@", shape.table()) + "$$)")
                .collect(Collectors.joining("; "));
    }

    private String statement() {
        if (random.nextInt(120) == 0) {
            return shape == Shape.PARTITIONED && random.nextBoolean() ? "TRUNCATE @_low" : "TRUNCATE @";
        }
        return switch (random.nextInt(16)) {
            case 0, 1, 2, 3 ->
                "INSERT INTO @ VALUES " + Stream.generate(this::row).limit(3).collect(Collectors.joining(", "))
                        + " ON CONFLICT DO NOTHING";
            case 4 -> "INSERT INTO @ (u, a, big, b, v) SELECT u, a, big, b, v FROM @ WHERE a = " + key() + " LIMIT 2";
            case 5 -> "UPDATE @ SET v = " + text() + " WHERE a >= " + key();
            case 6 -> "UPDATE @ SET big = " + big() + " WHERE a = " + key();
            case 7 -> "UPDATE @ SET u = " + unique() + " WHERE a = " + key();
            case 8, 9 -> "UPDATE @ SET a = " + key() + " WHERE a = " + key();
            case 10 -> "UPDATE @ SET b = " + letter() + ", big = " + big() + " WHERE a = " + key();
            case 11 -> swap("a");
            case 12 -> swap("u");
            case 13 -> "DELETE FROM @ WHERE a = " + key();
            case 14 ->
                "DELETE FROM @ WHERE (tableoid, ctid) IN (SELECT tableoid, ctid FROM @ WHERE a >= " + key()
                        + " ORDER BY a LIMIT 1)";
            // Enough rows for COPY.
            default ->
                random.nextBoolean()
                        ? "INSERT INTO @ SELECT n, n, NULL, 'p', " + text() + " FROM generate_series(100, 140) n"
                        : "DELETE FROM @ WHERE a >= 100";
        };
    }

    /** Valid in order, but its net effect is a cycle that no order of two updates allows. */
    private String swap(String column) {
        String move = "UPDATE @ SET " + column + " = %s WHERE " + column + " = %s;";
        String one = key();
        String other = key();
        return move.formatted(-1, one) + move.formatted(one, other) + move.formatted(other, -1);
    }

    private String row() {
        return "(" + String.join(", ", unique(), key(), big(), letter(), text()) + ")";
    }

    private String key() {
        return random.nextInt(KEYS) + (random.nextBoolean() ? "" : ".0");
    }

    private String unique() {
        return random.nextInt(4) == 0 ? "NULL" : Integer.toString(random.nextInt(KEYS));
    }

    private String letter() {
        return random.nextBoolean() ? "'p'" : "'q'";
    }

    private String text() {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }

    private String big() {
        return random.nextBoolean() ? text() : "repeat('" + random.nextInt(5) + "', 2500)";
    }
}
