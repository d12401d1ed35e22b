package io.trailgate.engine.apply;

import static java.util.Objects.requireNonNull;

import io.trailgate.core.Bytes;
import io.trailgate.core.Change;
import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.Ints;
import io.trailgate.core.Operation;
import io.trailgate.core.Problem;
import io.trailgate.core.TableName;
import io.trailgate.core.settings.TableMap;
import io.trailgate.trail.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes that are applied together, in commit order. An entry is one change in one lane. A batch ends with a whole
 * transaction unless that transaction is too large for it; the target's transaction then stays open for the next.
 */
final class Batch {
    private static final int TRUNCATE = -1;

    final Bytes buffer;
    private final Lanes lanes;
    private final Ints changes = new Ints();
    private final Ints laneNumbers = new Ints();
    private final Map<Integer, List<Lane>> truncations = new HashMap<>();
    private final Ints firstEntries = new Ints();
    private final List<Commit> transactions = new ArrayList<>();

    /** Where the checkpoint goes once this batch is applied; null while a transaction is unfinished. */
    @Nullable
    Csn through;

    /** Where the trail has been read to. */
    Location location = new Location(0, 0);

    @Nullable
    Heartbeat heartbeat;

    List<Step> steps = List.of();

    Batch(Lanes lanes, Bytes buffer) {
        this.lanes = lanes;
        this.buffer = buffer;
        buffer.truncate(0);
    }

    /** Enters the change that the buffer ends with, or drops it if no lane wants it. */
    void add(int change, Commit commit) {
        byte[] data = buffer.array();
        int entries = size();
        if (data[change] == Operation.TRUNCATE.code()) {
            addTruncate(change, commit.csn());
        } else {
            for (Lane lane : lanes.ofTable(Change.table(data, change))) {
                if (lane.wants(commit.csn())) {
                    changes.add(change);
                    laneNumbers.add(lane.number);
                }
            }
        }
        if (size() == entries) {
            buffer.truncate(change);
        } else if (entries == 0 || lastCommit().csn().number() != commit.csn().number()) {
            firstEntries.add(entries);
            transactions.add(commit);
        }
    }

    private void addTruncate(int change, Csn csn) {
        Set<Lane> truncated = new LinkedHashSet<>();
        for (int table : Change.truncatedTables(buffer.array(), change)) {
            truncated.addAll(List.of(lanes.ofTable(table)));
        }
        truncated.removeIf(lane -> !lane.wants(csn) || lane.truncates == TableMap.Truncates.IGNORE);
        Map<TableName, Lane> byTarget = new HashMap<>();
        for (Lane lane : truncated) {
            if (lane.truncates == TableMap.Truncates.STOP) {
                throw new Problem(
                                "TRUNCATE_UNDECIDED",
                                "The source truncated " + lane.source().name() + " at CSN " + csn
                                        + ", and the Replicat's parameters do not say whether the target should follow.",
                                "Put GETTRUNCATES or IGNORETRUNCATES before its MAP.")
                        .stop();
            }
            byTarget.put(lane.target(), lane);
        }
        for (Lane other : lanes.all()) {
            Lane lane = byTarget.get(other.target());
            if (lane != null && !truncated.contains(other)) {
                throw new Problem(
                                "TRUNCATE_OF_A_PART",
                                "The source truncated " + lane.source().name() + " at CSN " + csn + ", but "
                                        + lane.target() + " also holds the rows of "
                                        + other.source().name() + ".",
                                "Delete the truncated rows from the target yourself, and put IGNORETRUNCATES before"
                                        + " the MAP until the Replicat has passed that CSN.")
                        .stop();
            }
        }
        if (!truncated.isEmpty()) {
            truncations.put(size(), List.copyOf(truncated));
            changes.add(change);
            laneNumbers.add(TRUNCATE);
        }
    }

    int size() {
        return changes.size();
    }

    /** Where the entry's change lies in the buffer. */
    int change(int entry) {
        return changes.get(entry);
    }

    Operation operation(int entry) {
        return Change.operation(buffer.array(), change(entry));
    }

    boolean isTruncate(int entry) {
        return laneNumbers.get(entry) == TRUNCATE;
    }

    Lane lane(int entry) {
        return lanes.get(laneNumbers.get(entry));
    }

    List<Lane> truncated(int entry) {
        return requireNonNull(truncations.get(entry));
    }

    Commit commitOf(int entry) {
        return transactions.get(firstEntries.floorIndex(entry));
    }

    Commit lastCommit() {
        return transactions.get(transactions.size() - 1);
    }
}
