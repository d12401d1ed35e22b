package io.trailgate.bench;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Something too large to treat casually, replicated in a small heap. There is no peer.
 *
 * @param title describes the scaled size
 * @param size the value of {@code :size} in the SQL, at scale 1
 * @param stages each is followed by a run of Trailgate, the first of which is the load
 */
record Limit(LongFunction<String> title, String schema, long size, List<Stage> stages) implements Workload {
    private static final String HEAP = "-Xmx512m";

    /** A stage without SQL is not reported. */
    record Stage(String name, String sql) {}

    @Override
    public String name() {
        return "limits";
    }

    @Override
    public String columns() {
        return "With " + HEAP + " | " + Usage.COLUMNS;
    }

    @Override
    public void run(Lab lab, double scale, Consumer<String> report) {
        long scaled = Workload.scaled(size, scale);
        Database source = lab.source(schema);
        Trailgate trailgate = lab.trailgate(source);
        for (Stage stage : stages) {
            String label = title.apply(scaled) + ": " + stage.name();
            try {
                source.execute(Workload.sized(stage.sql(), scaled));
                source.settle();
                trailgate.copy().settle();
                Usage usage = trailgate.catchUp(HEAP);
                source.requireEqual(trailgate.copy());
                if (!stage.sql().isEmpty()) {
                    report.accept(label + " | " + usage.cells());
                }
            } catch (IllegalStateException e) {
                throw new IllegalStateException(label + ": " + e.getMessage(), e);
            }
        }
    }
}
