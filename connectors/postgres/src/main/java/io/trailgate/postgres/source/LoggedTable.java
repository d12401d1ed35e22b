package io.trailgate.postgres.source;

import io.trailgate.core.Operation;
import io.trailgate.core.Problem;
import io.trailgate.core.Row;
import io.trailgate.core.RowImage;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.TableName;
import io.trailgate.core.TransactionSpool;
import io.trailgate.postgres.catalog.Definitions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** How one table's tuples are laid out in the stream. */
final class LoggedTable {
    private static final int LEFT_OUT = -1;

    private final int number;
    private final TableDefinition definition;
    private final int[] keyColumns;
    private final RowImage before;
    private final RowImage after;

    /** Per column of a tuple, its place in the definition. */
    private int[] places = {};

    LoggedTable(int number, TableDefinition definition) {
        this.number = number;
        this.definition = definition;
        keyColumns = definition.identifyingColumns();
        before = new RowImage(definition.columns().size());
        after = new RowImage(definition.columns().size());
    }

    int number() {
        return number;
    }

    /** Takes the rest of a Relation message, unless it shows that the table has changed. */
    Optional<Problem> describe(TableName name, Message message) {
        boolean fullIdentity = message.int8() == 'f';
        int[] described = new int[message.int16()];
        List<String> generated = Definitions.generatedColumns(definition);
        List<Definitions.LoggedColumn> columns = new ArrayList<>();
        BitSet identity = new BitSet();
        for (int i = 0; i < described.length; i++) {
            boolean inIdentity = (message.int8() & 1) != 0;
            var column = new Definitions.LoggedColumn(
                    message.string(), Integer.toUnsignedLong(message.int32()), message.int32());
            described[i] = generated.contains(column.name()) ? LEFT_OUT : columns.size();
            if (described[i] != LEFT_OUT) {
                identity.set(columns.size(), inIdentity);
                columns.add(column);
            }
        }
        boolean sameKey =
                !definition.keyless() && Arrays.equals(identity.stream().toArray(), keyColumns);
        Optional<String> difference = Definitions.loggedDifference(definition, name, columns)
                .or(() -> fullIdentity || sameKey
                        ? Optional.empty()
                        : Optional.of("has another key or replica identity than before"));
        if (difference.isEmpty()) {
            places = described;
        }
        return difference.map(cause -> Problem.definitionChanged(definition.name(), cause));
    }

    /** Takes the tuples of an Insert, Update or Delete message. */
    void change(Operation operation, Message message, TransactionSpool spool) {
        int kind = message.int8();
        boolean hasBefore = kind != 'N';
        if (hasBefore) {
            tuple(message, before, kind == 'K' ? Row.ABSENT : Row.NULL);
        }
        if (operation == Operation.DELETE) {
            spool.change(operation, number, message.data, before, null);
            return;
        }
        message.at += hasBefore ? 1 : 0;
        tuple(message, after, Row.NULL);
        for (int key : keyColumns) {
            // A key that is stored out of line comes only in the old tuple.
            if (after.length(key) == Row.UNCHANGED) {
                if (!hasBefore) {
                    throw new Problem(
                                    "KEY_NOT_LOGGED",
                                    "The source did not log the very long key of an update to " + definition.name()
                                            + ".",
                                    "Update PostgreSQL to its latest minor release. " + Problem.START_OVER)
                            .stop();
                }
                after.set(key, before.start(key), before.length(key));
            }
        }
        spool.change(operation, number, message.data, hasBefore ? before : null, after);
    }

    /** A key tuple has NULL for the columns that it does not tell, and no key column is ever NULL. */
    private void tuple(Message message, RowImage image, int nullMeans) {
        if (message.int16() != places.length) {
            throw new IllegalStateException("a tuple of " + definition.name() + " does not fit its Relation message");
        }
        for (int place : places) {
            int kind = message.int8();
            int length = kind == 'n' ? nullMeans : kind == 'u' ? Row.UNCHANGED : message.int32();
            if (place != LEFT_OUT) {
                image.set(place, message.at, length);
            }
            message.at += Math.max(0, length);
        }
    }
}
