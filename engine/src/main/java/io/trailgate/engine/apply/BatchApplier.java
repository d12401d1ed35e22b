package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Change;
import io.trailgate.core.Csn;
import io.trailgate.core.Findings;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.Applier;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.RowsRejected;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** Carries out the plans of batches, and narrows a refusal down to the change at fault. */
final class BatchApplier {
    /** Bounds how many changes must be sent again one at a time. */
    private static final int LONGEST_RUN = 1000;

    private final String replicat;
    private final Applier applier;
    private final Lessons lessons;

    private final Collisions collisions;

    BatchApplier(String replicat, Applier applier, Lessons lessons, Collisions collisions) {
        this.collisions = collisions;
        this.replicat = replicat;
        this.applier = applier;
        this.lessons = lessons;
    }

    void apply(Batch batch) {
        for (Step step : batch.steps) {
            if (step instanceof Step.Sets sets) {
                applySets(batch, sets);
            } else if (step instanceof Step.InOrder inOrder) {
                applyInOrder(batch, inOrder.entries());
            } else {
                truncate(batch, ((Step.Truncate) step).entry());
            }
        }
    }

    private void applySets(Batch batch, Step.Sets sets) {
        Runnable work = () -> sets.parts().forEach(part -> part.lane().writer.applyAsSet(part.rows()));
        if (sets.risky()) {
            if (!applier.attempt(work)) {
                applyInOrder(batch, sets.entries());
            }
            return;
        }
        try {
            work.run();
        } catch (RowsRejected e) {
            throw lessons.suspect(
                    batch.lane(sets.entries().get(0)).target(),
                    batch.lastCommit().csn());
        }
    }

    /** Neighbours that need the same statement travel together. */
    private void applyInOrder(Batch batch, Ints entries) {
        byte[] data = batch.buffer.array();
        RowSet run = null;
        int start = 0;
        for (int i = 0; i < entries.size(); i++) {
            int entry = entries.get(i);
            Lane lane = batch.lane(entry);
            Operation operation = batch.operation(entry);
            int key = Change.oldKey(batch.change(entry));
            int row = operation == Operation.DELETE ? key : Change.after(data, batch.change(entry));
            BitSet columns = operation == Operation.UPDATE
                    ? lane.columnsToSet(data, row, lane.keyless || !lane.sameKey(data, key, row))
                    : lane.all();
            if (run != null
                    && (run.size() == LONGEST_RUN
                            || lane != batch.lane(entries.get(start))
                            || operation != run.operation()
                            || !columns.equals(run.columns()))) {
                send(batch, run, entries, start);
                run = null;
            }
            if (run == null) {
                run = new RowSet(operation, batch.buffer, columns);
                start = i;
            }
            run.add(key, row);
        }
        send(batch, requireNonNull(run), entries, start);
    }

    private void send(Batch batch, RowSet run, Ints entries, int start) {
        Lane lane = batch.lane(entries.get(start));
        Csn first = batch.commitOf(entries.get(start)).csn();
        Csn last = batch.commitOf(entries.get(start + run.size() - 1)).csn();
        if (lane.handlesCollisions && run.size() > 1 && applier.attempt(() -> lane.writer.applyInOrder(run))) {
            return;
        }
        if (run.size() > 1 && (lane.handlesCollisions || lessons.goesSingly(first, last))) {
            for (int i = 0; i < run.size(); i++) {
                RowSet one = new RowSet(run.operation(), run.buffer(), run.columns());
                one.add(run.keys().get(i), run.rows().get(i));
                send(batch, one, entries, start + i);
            }
            return;
        }
        try {
            if (lane.handlesCollisions) {
                collisions.apply(lane, run, first);
            } else {
                lane.writer.applyInOrder(run);
            }
        } catch (RowsRejected e) {
            int index = run.size() == 1 ? 0 : e.index();
            if (index == RowsRejected.UNKNOWN) {
                throw lessons.singly(first, last);
            }
            applier.rollback();
            Csn csn = batch.commitOf(entries.get(start + index)).csn();
            String key = lane.describeKey(batch.buffer.array(), run.keys().get(index));
            throw lessons.stopBefore(csn, explain(e, run.operation(), lane.target(), key, csn));
        }
    }

    private ProblemException explain(RowsRejected e, Operation operation, TableName table, String key, Csn csn) {
        String where = "Replicat " + replicat + " stopped before CSN " + csn + ": ";
        String verb = operation.name().toLowerCase(Locale.ROOT);
        String resume = ", then start it again. 'trailgate verify' finds other differences.";
        Problem problem = switch (e.kind()) {
            case MISSING ->
                new Problem(
                        "ROW_MISSING",
                        where + "the row to " + verb + ", " + key + ", is not in " + table
                                + ". It was changed on the target, or never loaded.",
                        "Put a row with that key into the target's table" + resume);
            case DUPLICATE ->
                new Problem(
                        "ROW_DUPLICATE",
                        where + "the " + verb + " of " + key + " in " + table
                                + " meets a row that the source does not have: " + e.getMessage(),
                        "Delete or change that row on the target" + resume);
            case OTHER ->
                new Problem(
                        "ROW_REJECTED",
                        where + table + " refuses the " + verb + " of " + key + ": " + e.getMessage(),
                        "Change the target's table so that it takes the row" + resume);
        };
        return problem.stop(e);
    }

    private void truncate(Batch batch, int entry) {
        List<TableName> tables =
                batch.truncated(entry).stream().map(Lane::target).distinct().toList();
        try {
            applier.empty(tables);
        } catch (RowsRejected e) {
            Csn csn = batch.commitOf(entry).csn();
            throw lessons.stopBefore(
                    csn,
                    new Problem(
                                    "TRUNCATE_REJECTED",
                                    "Replicat " + replicat + " stopped before CSN " + csn + ": cannot empty "
                                            + Findings.list(tables) + ": " + e.getMessage(),
                                    "Mend that on the target, then start it again.")
                            .stop(e));
        }
    }
}
