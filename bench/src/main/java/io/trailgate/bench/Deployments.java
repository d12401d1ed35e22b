package io.trailgate.bench;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What a path costs: alone, and within a pipeline. Every deployment is a new JVM. There is no peer. */
record Deployments(Race backlog, Race bulk) implements Workload {
    private static final int ADMIN_RUNS = 9;

    @Override
    public String name() {
        return "deployments";
    }

    @Override
    public String columns() {
        return "Deployments | Figure";
    }

    @Override
    public void run(Lab lab, double scale, Consumer<String> report) {
        pipelines(lab, scale, report);
        Database source = lab.target("bulk", bulk.schema());
        source.execute(Workload.sized(bulk.seed(), Workload.scaled(2 * bulk.size(), scale)));
        source.settle();
        for (boolean tls : List.of(false, true)) {
            ship(lab, source, tls, report);
        }
    }

    private void pipelines(Lab lab, double scale, Consumer<String> report) {
        long rows = Workload.scaled(backlog.size(), scale);
        String filled = backlog.schema() + Database.MARKS + Workload.sized(backlog.seed(), rows);
        Database source = lab.source(filled);
        Database near = lab.target("near", filled);
        Database far = lab.target("far", filled);
        Served alone = capturing(lab, source);
        Served west = capturing(lab, source);
        Served east = lab.served(false);
        west.addPath("aa", east);
        west.admin("START DISTPATH p");
        applying(alone, near);
        applying(east, far);
        source.settle();
        long changes = backlog.writeBacklog(source, Workload.scaled(backlog.transactions(), scale), rows);
        String end = source.mark();
        double one = drain(alone, source, near, end);
        double two = drain(west, source, far, end);
        source.requireEqual(near, far);
        report.accept("%s backlog, one deployment | %,.0f rows/s".formatted(backlog.name(), changes / one));
        report.accept("%s backlog, two deployments | %,.0f rows/s, %.0f%% of that"
                .formatted(backlog.name(), changes / two, 100 * one / two));
        double[] times = IntStream.range(0, ADMIN_RUNS)
                .mapToDouble(i -> seconds(() -> alone.admin("INFO ALL")))
                .sorted()
                .toArray();
        report.accept(
                "`trailgate admin` with CONNECT and INFO ALL | %.2f s at the median".formatted(times[ADMIN_RUNS / 2]));
    }

    private static Served capturing(Lab lab, Database source) {
        Served served = lab.served(false);
        served.login(source);
        served.parameters("EXTRACT E", "USERIDALIAS db", "EXTTRAIL aa", "TABLE public.*;");
        served.admin(
                "DBLOGIN USERIDALIAS db",
                "ADD EXTRACT e TRANLOG BEGIN NOW",
                "REGISTER EXTRACT e DATABASE",
                "ADD EXTTRAIL aa EXTRACT e");
        return served;
    }

    private static void applying(Served served, Database copy) {
        served.parameters("REPLICAT R", "USERIDALIAS copy", "MAP public.*, TARGET public.*;");
        served.admin(
                "ALTER CREDENTIALSTORE ADD USER " + copy.url() + " PASSWORD unused ALIAS copy",
                "ADD REPLICAT r EXTTRAIL aa",
                "START REPLICAT r");
    }

    private static double drain(Served capturing, Database source, Database copy, String end) {
        source.settle();
        copy.settle();
        return seconds(() -> {
            capturing.admin("START EXTRACT e");
            copy.await(end);
        });
    }

    private void ship(Lab lab, Database source, boolean tls, Consumer<String> report) {
        // A row's record is its binary form, less that form's column count and type ids, plus 13 bytes of frame.
        double megabytes = Double.parseDouble(source.value(
                "SELECT sum(octet_length(record_send(r)) + 9 - 4 * (SELECT relnatts FROM pg_class WHERE relname = '"
                        + source.tables().get(0) + "')) / 1e6 FROM "
                        + source.tables().get(0) + " r"));
        Served west = lab.served(false);
        Served east = lab.served(tls);
        west.login(source);
        west.parameters("EXTRACT L", "USERIDALIAS db", "EXTFILE ll", "TABLE public.*;");
        west.admin("ADD EXTRACT l SOURCEISTABLE", "START EXTRACT l");
        while (west.admin("INFO EXTRACT l").contains("RUNNING")) {
            LockSupport.parkNanos(500_000_000);
        }
        west.addPath("ll", east);
        double seconds = seconds(() -> {
            west.admin("START DISTPATH p");

            for (long deadline = System.nanoTime() + 60_000_000_000L;
                    east.trailBytes() < west.trailBytes();
                    LockSupport.parkNanos(5_000_000)) {
                if (System.nanoTime() > deadline) {
                    throw new IllegalStateException(west.admin("INFO DISTPATH p DETAIL"));
                }
            }
        });
        report.accept("A path over %s, %.0f MB before packing | %.0f MB/s"
                .formatted(tls ? "wss" : "ws", megabytes, megabytes / seconds));
    }

    private static double seconds(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }
}
