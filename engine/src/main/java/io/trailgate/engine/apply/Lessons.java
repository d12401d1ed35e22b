package io.trailgate.engine.apply;

import io.trailgate.core.Csn;
import io.trailgate.core.ProblemException;
import io.trailgate.core.TableName;
import io.trailgate.trail.TrailReader;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What failed attempts have taught. Whenever something is learnt, the target's transaction is rolled back and the trail
 * is read again from the checkpoint, so that the one change at fault is found and all before its transaction arrives.
 */
final class Lessons {
    /** Ends an attempt that has learnt something. */
    static final class Replay extends RuntimeException {}

    /** The Replicat stops before that transaction. */
    record Verdict(Csn at, ProblemException problem) {}

    final Set<TrailReader.Begin> abandoned = ConcurrentHashMap.newKeySet();
    private final Map<TableName, Csn> suspectThrough = new ConcurrentHashMap<>();
    private @Nullable Csn singlyFrom;
    private @Nullable Csn singlyThrough;
    private volatile @Nullable Verdict verdict;

    Replay abandoned(TrailReader.Begin begin) {
        abandoned.add(begin);
        return new Replay();
    }

    /** A set for this table was refused, so its changes go in order as far as that CSN. */
    Replay suspect(TableName target, Csn through) {
        suspectThrough.merge(target, through, Csn::max);
        return new Replay();
    }

    /** The tables that go in order in a batch that starts with this transaction. */
    Set<TableName> suspects(Csn first) {
        if (suspectThrough.isEmpty()) {
            return Set.of();
        }
        suspectThrough.values().removeIf(first::isAfter);
        return Set.copyOf(suspectThrough.keySet());
    }

    /** One of these transactions' changes was refused, so they are sent one at a time. */
    Replay singly(Csn from, Csn through) {
        singlyFrom = from;
        singlyThrough = through;
        return new Replay();
    }

    boolean goesSingly(Csn from, Csn through) {
        return singlyFrom != null
                && singlyThrough != null
                && !singlyFrom.isAfter(through)
                && !from.isAfter(singlyThrough);
    }

    synchronized Replay stopBefore(Csn at, ProblemException problem) {
        Verdict earlier = verdict;
        if (earlier == null || earlier.at().isAfter(at)) {
            verdict = new Verdict(at, problem);
        }
        return new Replay();
    }

    @Nullable
    Verdict verdict() {
        return verdict;
    }
}
