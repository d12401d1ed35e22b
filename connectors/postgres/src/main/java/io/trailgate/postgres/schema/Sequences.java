package io.trailgate.postgres.schema;

import io.trailgate.core.Findings;
import io.trailgate.core.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Carries the values of sequences over, which the log does not. */
public final class Sequences {
    private static final String FIND_TABLES = """
            SELECT coalesce((SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                              WHERE nspname = t.schema::name AND relname = t.name::name), 0)
              FROM unnest(?::text[], ?::text[]) WITH ORDINALITY t (schema, name, ordinal) ORDER BY ordinal""";
    private static final String SET = """
            SELECT setval(id, value, called) FROM unnest(?::oid[], ?::bigint[], ?::boolean[]) s (id, value, called)""";

    private record Move(long oid, Sequence.Position to) {}

    private final Map<Long, Move> moves = new LinkedHashMap<>();
    private final Map<String, Set<TableName>> skipped = new LinkedHashMap<>();

    private Sequences() {}

    /**
     * Moves the target's sequences forward to the source's values, and never backwards. They are those that the tables
     * own or use in defaults, and the free-standing ones in the tables' schemas, as far as both sides have them.
     *
     * @param tables the target name of each replicated table, by its OID on the source
     * @param warnings is told of the sequences that could not be moved
     * @return how many were moved
     */
    public static int copy(
            Connection source,
            Connection target,
            Map<Long, TableName> tables,
            Map<String, String> schemaRenames,
            Consumer<String> warnings)
            throws SQLException {
        long[] oids = tables.keySet().stream().mapToLong(Long::longValue).toArray();
        List<Sequence> originals = Sequence.read(source, oids, new String[0]);
        if (originals.isEmpty()) {
            return 0;
        }
        SchemaRenamer renamer = new SchemaRenamer(schemaRenames, Map.of());
        String[] schemas = originals.stream()
                .map(original -> renamer.schema(original.name().schema()))
                .distinct()
                .toArray(String[]::new);
        Map<Sequence.Column, Sequence> byColumn = new HashMap<>();
        Map<TableName, Sequence> byName = new HashMap<>();
        for (Sequence copy : Sequence.read(target, findTables(target, tables.values()), schemas)) {
            byName.put(copy.name(), copy);
            if (copy.column() != null) {
                byColumn.put(copy.column(), copy);
            }
        }
        Sequences sequences = new Sequences();
        for (Sequence original : originals) {
            Sequence copy = byColumn.get(original.column());
            if (copy == null && !original.identity()) {
                TableName name = original.name();
                copy = byName.get(new TableName(renamer.schema(name.schema()), name.name()));
            }
            if (copy != null) {
                sequences.compare(original, copy);
            }
        }
        sequences.skipped.forEach(
                (why, names) -> warnings.accept("Sequences not moved, as " + why + ": " + Findings.list(names) + "."));
        return sequences.move(target);
    }

    /** The OIDs in the order given, with 0 for a table that is not there. */
    private static long[] findTables(Connection target, Collection<TableName> tables) throws SQLException {
        String[] schemas = tables.stream().map(TableName::schema).toArray(String[]::new);
        String[] names = tables.stream().map(TableName::name).toArray(String[]::new);
        return Queries.rows(target, FIND_TABLES, row -> row.getLong(1), schemas, names).stream()
                .mapToLong(Long::longValue)
                .toArray();
    }

    private void compare(Sequence original, Sequence copy) {
        Sequence.Position goal = original.position();
        // Several sequences of the source may lead to one of the target.
        Move planned = moves.get(copy.oid());
        Sequence current = planned == null ? copy : copy.at(planned.to);
        if (goal == null) {
            skip(original, "the source's user lacks SELECT on them");
        } else if (current.position() == null) {
            skip(copy, "the target's user lacks SELECT on them");
        } else if (Long.signum(original.increment()) != Long.signum(copy.increment())) {
            skip(copy, "they count in the opposite direction on the target");
        } else if (current.isBehind(goal)) {
            if (goal.value() < copy.min() || goal.value() > copy.max()) {
                skip(copy, "the source's value is outside their range on the target");
            } else if (!copy.updatable()) {
                skip(copy, "the target's user lacks UPDATE on them");
            } else {
                moves.put(copy.oid(), new Move(copy.oid(), goal));
            }
        }
    }

    private void skip(Sequence sequence, String why) {
        skipped.computeIfAbsent(why, key -> new TreeSet<>()).add(sequence.name());
    }

    private int move(Connection target) throws SQLException {
        if (moves.isEmpty()) {
            return 0;
        }
        return Queries.rows(
                        target,
                        SET,
                        row -> row.getLong(1),
                        moves.values().stream().mapToLong(Move::oid).toArray(),
                        moves.values().stream()
                                .mapToLong(move -> move.to.value())
                                .toArray(),
                        moves.values().stream().map(move -> move.to.called()).toArray(Boolean[]::new))
                .size();
    }
}
