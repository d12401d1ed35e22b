package io.trailgate.engine.apply;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.Operation;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.RowsRejected;
import io.trailgate.engine.Statistics;
import java.util.function.Consumer;

/** {@code HANDLECOLLISIONS}: applies one change to a table that may already hold its effect, or lack its row. */
final class Collisions {
    private final Applier applier;
    private final Uncommitted work;
    private final Consumer<String> discards;

    Collisions(Applier applier, Uncommitted work, Consumer<String> discards) {
        this.applier = applier;
        this.work = work;
        this.discards = discards;
    }

    /** @throws RowsRejected if the target refuses for another reason than the row's own key */
    void apply(Lane lane, RowSet change, Csn csn) {
        Bytes buffer = change.buffer();
        int key = change.keys().get(0);
        int row = change.rows().get(0);
        boolean movesKey =
                change.operation() == Operation.UPDATE && !lane.keyless && !lane.sameKey(buffer.array(), key, row);
        if (change.operation() == Operation.INSERT) {
            if (!lane.keyless && overwrites(lane, buffer, row)) {
                work.count(lane, Statistics.Kind.UPSERT);
            } else {
                lane.writer.applyInOrder(change);
            }
        } else if (movesKey) {
            move(lane, change);
        } else if (!findsItsRow(lane, change)) {
            work.count(lane, Statistics.Kind.DISCARD);
            discards.accept("CSN " + csn + ": left out the " + change.operation() + " of "
                    + lane.describeKey(buffer.array(), key) + ", which is not in " + lane.target() + ".");
        }
    }

    private void move(Lane lane, RowSet change) {
        if (applier.attempt(() -> lane.writer.applyInOrder(change))) {
            return;
        }
        Bytes buffer = change.buffer();
        int row = change.rows().get(0);
        if (overwrites(lane, buffer, row)) {
            findsItsRow(
                    lane,
                    one(lane.newSet(Operation.DELETE, buffer), change.keys().get(0)));
        } else if (!findsItsRow(lane, change)) {
            // Without all its values the row cannot be made, and the update fails as the missing row that it is.
            lane.writer.applyInOrder(
                    lane.isWhole(buffer.array(), row) ? one(lane.newSet(Operation.INSERT, buffer), row) : change);
        }
        work.count(lane, Statistics.Kind.UPSERT);
    }

    private static boolean overwrites(Lane lane, Bytes buffer, int row) {
        return findsItsRow(
                lane, one(new RowSet(Operation.UPDATE, buffer, lane.columnsToSet(buffer.array(), row, false)), row));
    }

    private static RowSet one(RowSet set, int row) {
        set.add(row, row);
        return set;
    }

    /** Finding no row is no error to a database, so its transaction goes on. */
    private static boolean findsItsRow(Lane lane, RowSet change) {
        try {
            lane.writer.applyInOrder(change);
            return true;
        } catch (RowsRejected e) {
            if (e.kind() != RowsRejected.Kind.MISSING) {
                throw e;
            }
            return false;
        }
    }
}
