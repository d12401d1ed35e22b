package io.trailgate.postgres.source;

import io.trailgate.core.Csn;
import io.trailgate.core.Problem;
import io.trailgate.postgres.session.Session;
import java.util.Optional;

/** The timeline that a server is on, and the end of its log. */
record History(int timeline, Csn end) {
    static History of(Session replication) {
        return replication
                .query("IDENTIFY_SYSTEM", row -> new History(row.getInt(2), Csn.parse(row.getString(3))))
                .get(0);
    }

    /** After a failover or a restore, the server may lack commits that we have already read. */
    void requireContains(Session replication, int ourTimeline, Csn position) {
        Optional<Csn> shared = ourTimeline == timeline ? Optional.of(end) : forkOf(replication, ourTimeline);
        if (shared.isEmpty() || position.isAfter(shared.get())) {
            throw new Problem(
                            "SOURCE_DIVERGED",
                            "The trail reaches CSN " + position + " on timeline " + ourTimeline
                                    + ", but the source, on timeline " + timeline + ", has that history "
                                    + shared.map(csn -> "only up to " + csn).orElse("nowhere in its past")
                                    + ". It was restored, or promoted before it had received everything, so the target"
                                    + " may hold transactions that the source has lost.",
                            Problem.START_OVER)
                    .stop();
        }
    }

    private Optional<Csn> forkOf(Session replication, int ancestor) {
        if (ancestor > timeline) {
            return Optional.empty();
        }
        // A line per ancestor: its number, where it ends, and why.
        return replication
                .query("TIMELINE_HISTORY " + timeline, row -> row.getString(2))
                .get(0)
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(fields -> fields[0].equals(Integer.toString(ancestor)))
                .map(fields -> Csn.parse(fields[1]))
                .findFirst();
    }
}
