package io.trailgate.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The time from commit to commit at a steady rate, for one contestant after the other. */
final class Latency implements Workload {
    private static final int PER_SECOND = 1000;
    private static final int WRITERS = 8;
    private static final int TRANSACTIONS = 30 * PER_SECOND;
    private static final String SCHEMA = Database.MARKS + """
            CREATE TABLE door (id int PRIMARY KEY, passages int);
            CREATE TABLE passage (id int PRIMARY KEY, door int, badge uuid);""";
    private static final String STEP = """
            WITH added AS (INSERT INTO passage VALUES (?, ? % 500, gen_random_uuid()) RETURNING door)
            UPDATE door SET passages = passages + 1 FROM added WHERE id = added.door""";

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public String columns() {
        return "Latency | Transactions/s | Median ms | p99 ms";
    }

    @Override
    public void run(Lab lab, double scale, Consumer<String> report) {
        Database source = lab.source(SCHEMA + "INSERT INTO door SELECT g, 0 FROM generate_series(0, 499) g");
        Subscription peer = lab.subscription(source, SCHEMA);
        Trailgate trailgate = lab.trailgate(source);
        peer.load();
        trailgate.catchUp();
        int count = (int) Math.max(2 * PER_SECOND, Workload.scaled(TRANSACTIONS, scale));

        String theirs = measure(source, peer.copy(), peer::follow, 0, count);
        String ours = measure(source, trailgate.copy(), trailgate::follow, count, count);

        peer.catchUp();
        trailgate.catchUp();
        source.requireEqual(peer.copy(), trailgate.copy());
        report.accept("Trailgate | " + ours);
        report.accept("Native | " + theirs);
    }

    private static String measure(Database source, Database copy, Consumer<Runnable> follow, int first, int count) {
        source.settle();
        copy.settle();
        String sourceStart = source.value("SELECT pg_current_wal_lsn()");
        String copyStart = copy.value("SELECT pg_current_wal_lsn()");
        follow.accept(() -> write(source, first, count));

        int warm = first + count / 2;
        long[] sent = commitMicros(source, sourceStart, warm);
        long[] arrived = commitMicros(copy, copyStart, warm);
        int n = sent.length;
        if (arrived.length != n) {
            throw new IllegalStateException("Of " + n + " transactions, " + arrived.length + " arrived.");
        }
        double[] millis = IntStream.range(0, n)
                .mapToDouble(i -> (arrived[i] - sent[i]) / 1e3)
                .sorted()
                .toArray();
        return "%,.0f | %.2f | %.2f"
                .formatted((n - 1) * 1e6 / (sent[n - 1] - sent[0]), millis[n / 2], millis[n * 99 / 100]);
    }

    /** Each transaction has its own due time, so that a slow one does not lower the rate. */
    private static void write(Database source, int first, int count) {
        long began = System.nanoTime();
        List<CompletableFuture<Void>> writers = IntStream.range(0, WRITERS)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            try (Database own = source.connectAgain()) {
                                for (int i = writer; i < count; i += WRITERS) {
                                    LockSupport.parkNanos(began + i * 1_000_000_000L / PER_SECOND - System.nanoTime());
                                    own.execute(STEP.replace("?", Integer.toString(first + i)));
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);
    }

    /**
     * The commit time of each passage from {@code first} on, read from the log's commit records. On a subscriber,
     * {@code track_commit_timestamp} gives the time of the source's commit, and so a latency of zero.
     */
    private static long[] commitMicros(Database database, String since, int first) {
        // The durable commit also flushes those that a subscription made asynchronously.
        database.execute("CREATE EXTENSION pg_walinspect");
        List<String> times = database.column("""
                SELECT (1e6 * extract(epoch FROM split_part(description, ';', 1)::timestamptz))::bigint
                FROM passage JOIN pg_get_wal_records_info('%s', pg_current_wal_flush_lsn()) ON xid = passage.xmin
                WHERE record_type = 'COMMIT' AND id >= %d ORDER BY id""".formatted(since, first));
        database.execute("DROP EXTENSION pg_walinspect");
        return times.stream().mapToLong(Long::parseLong).toArray();
    }
}
