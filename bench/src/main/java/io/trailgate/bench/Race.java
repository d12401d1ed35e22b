package io.trailgate.bench;

import java.util.function.Consumer;

/**
 * Each contestant works alone through the same rows, from a vacuumed and checkpointed state.
 *
 * @param size the value of {@code :size} in the SQL, at scale 1
 * @param transactions the length of the backlog at scale 1; with none, the load of {@code size} rows is timed instead
 * @param changes the number of rows that each transaction changes
 * @param step PL/pgSQL for transaction {@code i}, counted from 1; {@code k} is a random number from 1 to {@code :size}
 */
record Race(String name, String schema, long size, String seed, long transactions, int changes, String step)
        implements Workload {
    static Race load(String name, String schema, long rows, String seed) {
        return new Race(name, schema, rows, seed, 0, 0, "");
    }

    @Override
    public String columns() {
        return "Workload | Rows | Trailgate rows/s | Native rows/s | Ratio | Native s | " + Usage.COLUMNS;
    }

    @Override
    public void run(Lab lab, double scale, Consumer<String> report) {
        long rows = Workload.scaled(size, scale);
        Database source = lab.source(schema + Database.MARKS);
        Subscription peer = lab.subscription(source, schema + Database.MARKS);
        Trailgate trailgate = lab.trailgate(source);
        source.execute("SELECT setseed(0.25)", Workload.sized(seed, rows));
        if (transactions > 0) {
            peer.load();
            trailgate.catchUp();
            source.settle();
            rows = writeBacklog(source, Workload.scaled(transactions, scale), rows);
        }

        Runnable settle = () -> {
            source.settle();
            peer.copy().settle();
            trailgate.copy().settle();
        };
        settle.run();
        double peerSeconds = transactions > 0 ? peer.catchUp() : peer.load();
        settle.run();
        Usage usage = trailgate.catchUp();

        source.requireEqual(peer.copy(), trailgate.copy());
        double seconds = usage.seconds();
        report.accept("%s | %,d | %,.0f | %,.0f | %.2f | %.1f | %s"
                .formatted(
                        name,
                        rows,
                        rows / seconds,
                        rows / peerSeconds,
                        peerSeconds / seconds,
                        peerSeconds,
                        usage.cells()));
    }

    /** Returns the number of changes. */
    long writeBacklog(Database source, long count, long rows) {
        String loop = "DO $$ DECLARE k int; BEGIN FOR i IN 1.." + count + " LOOP k := 1 + floor(random() * :size); "
                + step + " COMMIT; END LOOP; END $$";
        source.execute(
                // The plans are made once, when a table that will grow may still be small enough to scan.
                "SET enable_seqscan = off; SET jit = off; SET synchronous_commit = off",
                Workload.sized(loop, rows),
                "RESET enable_seqscan; RESET jit; RESET synchronous_commit");
        return count * changes;
    }
}
