package io.trailgate.bench;

/** PostgreSQL's own logical replication, in binary. It is disabled between calls, and times are in seconds. */
record Subscription(Database source, Database copy) {
    double load() {
        source.execute("CREATE PUBLICATION native FOR TABLE " + String.join(", ", source.tables()));
        return time(
                "CREATE SUBSCRIPTION native CONNECTION '" + source.url() + "' PUBLICATION native WITH (binary = true)",
                "NOT EXISTS (SELECT FROM pg_subscription_rel WHERE srsubstate NOT IN ('s', 'r'))",
                () -> {});
    }

    double catchUp() {
        return follow(() -> {});
    }

    /** Catches up, follows the source during the work, and stops when that has arrived too. Returns the time to catch up. */
    double follow(Runnable work) {
        return time("ALTER SUBSCRIPTION native ENABLE", source.mark(), work);
    }

    private double time(String start, String done, Runnable afterwards) {
        long began = System.nanoTime();
        copy.execute(start);
        copy.await(done);
        double seconds = (System.nanoTime() - began) / 1e9;
        afterwards.run();
        copy.await(source.mark());
        copy.execute("ALTER SUBSCRIPTION native DISABLE");
        source.await("NOT EXISTS (SELECT FROM pg_replication_slots WHERE active)");
        return seconds;
    }
}
