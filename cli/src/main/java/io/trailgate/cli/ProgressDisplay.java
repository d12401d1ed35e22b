package io.trailgate.cli;

import io.trailgate.core.Findings;
import io.trailgate.core.Units;
import io.trailgate.deployment.pipeline.Observer;
import io.trailgate.deployment.pipeline.Status;
import io.trailgate.deployment.work.State;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows a replication at work: one line that is redrawn on a terminal, a line now and then anywhere else. */
final class ProgressDisplay implements Observer, AutoCloseable {
    private static final int BAR = 16;
    private static final int WIDTH = 79;
    private static final long RATE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private record Sample(long nanos, long rows) {}

    private final Context context;
    private final boolean planIsResult;
    private final Duration interval;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private long lastPrinted = System.nanoTime();
    private String shown = "";
    private @Nullable Status latest;

    /** The interval is that between lines where there is no terminal. */
    ProgressDisplay(Context context, boolean planIsResult, Duration interval) {
        this.context = context;
        this.planIsResult = planIsResult;
        this.interval = interval;
    }

    @Override
    public synchronized void checked(Findings findings) {
        PrintStream to = planIsResult ? context.out() : context.err();
        to.println("Both databases pass the checks.");
        section(to, "On the source, Trailgate will", findings.sourceChanges());
        section(to, "On the target, it will", findings.targetChanges());
        section(to, "Its own disk", findings.homeNeeds());
        section(to, "Not carried", findings.notCarried());
        section(to, "Good to know", findings.warnings());
        to.println();
    }

    private static void section(PrintStream to, String title, List<String> items) {
        if (!items.isEmpty()) {
            to.println("\n" + title + ":");
            items.forEach(item -> to.println("  - " + item));
        }
    }

    @Override
    public synchronized void line(String text) {
        clear();
        context.err().println(text);
    }

    @Override
    public synchronized void progress(Status status) {
        latest = status;
        String line = describe(status, rate(status.progress()));
        if (context.terminal()) {
            context.err().print("\r" + line.substring(0, Math.min(WIDTH, line.length())) + "\033[K");
            shown = line;
        } else if (System.nanoTime() - lastPrinted >= interval.toNanos() && !line.equals(shown)) {
            context.err().println(line);
            shown = line;
            lastPrinted = System.nanoTime();
        }
    }

    /** Rows per second, lately. */
    private long rate(Status.Progress progress) {
        Sample now = new Sample(System.nanoTime(), progress.loading() ? progress.loadedRows() : progress.changes());
        while (!samples.isEmpty()
                && (now.rows() < samples.getLast().rows()
                        || now.nanos() - samples.getFirst().nanos() > RATE_NANOS)) {
            samples.removeFirst();
        }
        samples.addLast(now);
        Sample then = samples.getFirst();
        return Math.round((now.rows() - then.rows()) * 1e9 / Math.max(1, now.nanos() - then.nanos()));
    }

    private static String describe(Status status, long rate) {
        Status.Progress progress = status.progress();
        for (Status.GroupStatus group : List.of(status.replicat(), status.extract())) {
            if (group.state() != State.RUNNING) {
                return group.name() + " is " + group.state().name().toLowerCase(Locale.ROOT);
            }
        }
        if (progress.loading()) {
            // The total is the planner's estimate, so the bar never claims the end.
            double share = Math.min(0.99, progress.loadedRows() / (double) Math.max(1, progress.expectedRows()));
            long left = progress.expectedRows() - progress.loadedRows();
            int filled = (int) (share * BAR);
            return "Loading [" + "#".repeat(filled) + "-".repeat(BAR - filled) + "] " + (int) (share * 100) + "%  "
                    + Units.count(progress.loadedRows(), "row") + "  " + Units.count(rate) + "/s  ETA "
                    + (rate > 0 && left > 0 ? Units.time(Duration.ofMillis(left * 1000 / rate)) : "?");
        }
        if (!progress.complete()) {
            String doing = status.replicat().detail();
            return doing.substring(0, 1).toUpperCase(Locale.ROOT) + doing.substring(1);
        }
        return "Following  " + Units.count(progress.changes(), "change") + "  " + Units.count(rate) + "/s  lag "
                + Units.time(progress.lag());
    }

    /** Continues a sentence such as "Caught up". */
    synchronized String summary() {
        if (latest == null || latest.replicat().csn().isEmpty()) {
            return ".";
        }
        Status.Progress progress = latest.progress();
        return " at CSN " + latest.replicat().csn() + ": "
                + (progress.loadedRows() > 0 ? Units.count(progress.loadedRows(), "row") + " loaded, " : "")
                + Units.count(progress.changes(), "change") + " applied.";
    }

    synchronized void clear() {
        if (context.terminal() && !shown.isEmpty()) {
            context.err().print("\r\033[K");
            shown = "";
        }
    }

    @Override
    public void close() {
        clear();
    }
}
