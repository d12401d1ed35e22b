package io.trailgate.engine.verify;

import io.trailgate.core.connector.RowSink;
import io.trailgate.core.connector.Snapshot;
import io.trailgate.engine.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads both sides of some tables in parallel. */
final class Scanner {
    /** Gets the rows of one chunk, on one thread. */
    interface Visitor extends RowSink {
        default void done() {}
    }

    /** Makes the visitor for a chunk of one side of a pair. */
    interface Visitors {
        Visitor of(TablePair pair, boolean onSource);
    }

    private record Task(TablePair pair, boolean onSource, Snapshot.Chunk chunk) {}

    private final Snapshot source;
    private final Snapshot target;
    private final int jobs;

    Scanner(Snapshot source, Snapshot target, int jobs) {
        this.source = source;
        this.target = target;
        this.jobs = jobs;
    }

    void scan(List<TablePair> pairs, Visitors visitors) {
        List<Task> tasks = new ArrayList<>();
        for (TablePair pair : pairs) {
            List<Task> ofPair = new ArrayList<>();
            pair.source().forEach(table -> source.split(table, jobs).forEach(c -> ofPair.add(new Task(pair, true, c))));
            pair.target()
                    .forEach(table -> target.split(table, jobs).forEach(c -> ofPair.add(new Task(pair, false, c))));
            // Taking turns keeps both servers busy.
            ofPair.sort(Comparator.comparingLong(task -> task.chunk().from()));
            tasks.addAll(ofPair);
        }
        Workers.share("verify", jobs, tasks, next -> {
            try (Snapshot.Reader ofSource = source.openReader();
                    Snapshot.Reader ofTarget = target.openReader()) {
                for (var task = next.get(); task.isPresent(); task = next.get()) {
                    Visitor visitor = visitors.of(task.get().pair(), task.get().onSource());
                    (task.get().onSource() ? ofSource : ofTarget)
                            .read(task.get().chunk(), visitor);
                    visitor.done();
                }
            }
        });
    }
}
