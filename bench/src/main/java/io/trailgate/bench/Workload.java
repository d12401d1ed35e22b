package io.trailgate.bench;

import java.util.function.Consumer;

/** One thing to measure, on servers of its own. */
interface Workload {
    /** The name on the command line. Several may share one. */
    String name();

    /** The headings of its table, apart by {@code |}. */
    String columns();

    /** Reports each row once the copies are known to equal the source, and throws if they do not. */
    void run(Lab lab, double scale, Consumer<String> report);

    static long scaled(long size, double scale) {
        return Math.max(1, Math.round(size * scale));
    }

    /** Puts a number in place of {@code :size}. */
    static String sized(String sql, long size) {
        return sql.replace(":size", Long.toString(size));
    }
}
