package io.trailgate.engine.apply;

import io.trailgate.engine.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the target's open transaction holds. It counts only once that commits. */
final class Uncommitted {
    private static final Statistics.Kind[] KINDS = Statistics.Kind.values();

    private final long[][] counts;
    private final List<Lane> touched = new ArrayList<>();
    private final boolean[] isTouched;

    long changes;
    long commitTimeMicros;

    Uncommitted(int lanes) {
        counts = new long[lanes][KINDS.length];
        isTouched = new boolean[lanes];
    }

    void add(Batch batch) {
        for (int entry = 0; entry < batch.size(); entry++) {
            if (batch.isTruncate(entry)) {
                batch.truncated(entry).forEach(lane -> count(lane, Statistics.Kind.TRUNCATE));
            } else {
                count(batch.lane(entry), Statistics.Kind.of(batch.operation(entry)));
            }
        }
        changes += batch.size();
        commitTimeMicros = batch.lastCommit().timeMicros();
    }

    void count(Lane lane, Statistics.Kind kind) {
        counts[lane.number][kind.slot()]++;
        if (!isTouched[lane.number]) {
            isTouched[lane.number] = true;
            touched.add(lane);
        }
    }

    void committed() {
        for (Lane lane : touched) {
            for (Statistics.Kind kind : KINDS) {
                lane.counter.add(kind, counts[lane.number][kind.slot()]);
            }
            Arrays.fill(counts[lane.number], 0);
            isTouched[lane.number] = false;
        }
        touched.clear();
        changes = 0;
    }
}
