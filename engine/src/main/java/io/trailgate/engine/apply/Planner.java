package io.trailgate.engine.apply;

import io.trailgate.core.Change;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.TableName;
import io.trailgate.core.connector.RowSet;
import io.trailgate.core.connector.TableWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides, table by table, how a batch is applied. Tables do not depend on each other, since the target's foreign keys
 * and triggers are off; only a TRUNCATE and a change to an observed table are barriers for all.
 */
final class Planner {
    /** Each frees values that the next may take. */
    private static final List<Operation> FREEING_FIRST = List.of(Operation.DELETE, Operation.UPDATE, Operation.INSERT);

    private final Batch batch;
    private final Set<TableName> suspects;
    private final List<Step> steps = new ArrayList<>();
    private final Map<TableName, Ints> waiting = new LinkedHashMap<>();
    private final @Nullable Ints[] waitingByLane;

    private Planner(Batch batch, int lanes, Set<TableName> suspects) {
        this.batch = batch;
        this.suspects = suspects;
        waitingByLane = new Ints[lanes];
    }

    /** The suspects are target tables that must be applied in order. */
    static List<Step> plan(Batch batch, int lanes, Set<TableName> suspects) {
        Planner planner = new Planner(batch, lanes, suspects);
        for (int entry = 0; entry < batch.size(); entry++) {
            planner.place(entry);
        }
        planner.barrier();
        return planner.steps;
    }

    private void place(int entry) {
        if (batch.isTruncate(entry)) {
            barrier();
            steps.add(new Step.Truncate(entry));
            return;
        }
        Lane lane = batch.lane(entry);
        if (lane.writer.traits().observed()) {
            barrier();
            if (steps.isEmpty() || !(steps.get(steps.size() - 1) instanceof Step.InOrder)) {
                steps.add(new Step.InOrder(new Ints()));
            }
            ((Step.InOrder) steps.get(steps.size() - 1)).entries().add(entry);
            return;
        }
        Ints entries = waitingByLane[lane.number];
        if (entries == null) {
            entries = waiting.computeIfAbsent(lane.target(), target -> new Ints());
            waitingByLane[lane.number] = entries;
        }
        entries.add(entry);
    }

    private void barrier() {
        if (!waiting.isEmpty()) {
            waiting.forEach((target, entries) -> steps.add(
                    entries.size() == 1 || suspects.contains(target) || mayCollide(entries)
                            ? new Step.InOrder(entries)
                            : net(entries)));
            waiting.clear();
            Arrays.fill(waitingByLane, null);
        }
    }

    /** Netting takes the target to hold what the source held, and would hide collisions that must be settled. */
    private boolean mayCollide(Ints entries) {
        return batch.lane(entries.get(0)).handlesCollisions;
    }

    /** Several lanes share a target table when partitions are merged into it. */
    private Step net(Ints entries) {
        Map<Lane, Ints> changesByLane = new LinkedHashMap<>();
        boolean onlyInserts = true;
        Lane current = batch.lane(entries.get(0));
        Ints changes = changesByLane.computeIfAbsent(current, lane -> new Ints());
        for (int i = 0; i < entries.size(); i++) {
            int entry = entries.get(i);
            if (batch.lane(entry) != current) {
                current = batch.lane(entry);
                changes = changesByLane.computeIfAbsent(current, lane -> new Ints());
            }
            changes.add(batch.change(entry));
            onlyInserts &= batch.operation(entry) == Operation.INSERT;
        }
        List<Step.Part> parts = new ArrayList<>();
        boolean risky = false;
        for (Map.Entry<Lane, Ints> laneChanges : changesByLane.entrySet()) {
            Lane lane = laneChanges.getKey();
            TableWriter.Traits traits = lane.writer.traits();
            List<RowSet> sets;
            if (onlyInserts) {
                sets = List.of(inserts(lane, laneChanges.getValue()));
            } else if (lane.keyless) {
                if (traits.ownColumns()) {
                    return new Step.InOrder(entries);
                }
                KeylessNet net = new KeylessNet(lane, batch.buffer);
                laneChanges.getValue().forEach(net::add);
                sets = net.sets();
            } else {
                KeyedNet net = new KeyedNet(lane, batch.buffer);
                laneChanges.getValue().forEach(net::add);
                sets = net.sets();
                if (net.updatesKeys() && !traits.uniqueKey()) {
                    // Nothing would tell us if two rows met on one key.
                    return new Step.InOrder(entries);
                }
                risky |= net.updatesKeys()
                        || (traits.otherUniqueness()
                                && sets.stream().anyMatch(set -> set.operation() == Operation.UPDATE));
            }
            sets.stream().filter(set -> set.size() > 0).forEach(set -> parts.add(new Step.Part(lane, set)));
        }

        parts.sort(Comparator.comparingInt(
                part -> FREEING_FIRST.indexOf(part.rows().operation())));
        return new Step.Sets(parts, entries, risky);
    }

    private RowSet inserts(Lane lane, Ints changes) {
        RowSet inserts = lane.newSet(Operation.INSERT, batch.buffer);
        for (int i = 0; i < changes.size(); i++) {
            int row = Change.after(batch.buffer.array(), changes.get(i));
            inserts.add(row, row);
        }
        return inserts;
    }
}
