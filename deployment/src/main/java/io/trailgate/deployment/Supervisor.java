package io.trailgate.deployment;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.OutageException;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import io.trailgate.deployment.home.Group;
import io.trailgate.engine.Meter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one group on a thread of its own, and runs it again, after growing pauses, when a database is lost. */
final class Supervisor {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final Group group;
    private final Report report;
    private final Meter meter;
    private final StopSignal stop = new StopSignal();
    private volatile Status.State state = Status.State.RUNNING;
    private volatile @Nullable ProblemException failure;
    private @Nullable Background thread;
    private Duration pause = FIRST_PAUSE;
    private long outageBegan;
    private long attemptBegan;

    Supervisor(Group group, Report report) {
        this.group = group;
        this.report = report;
        meter = new Meter(report::tell);
    }

    Meter meter() {
        return meter;
    }

    /**
     * The work runs until its signal is raised, and calls {@link #connected} once it has its database.
     *
     * @param patience how long an outage may last before the group gives up
     */
    void start(Duration patience, Consumer<StopSignal> work) {
        report.record(group.name() + " started.");
        thread = new Background(group.name(), () -> {
            try {
                while (!stop.isRaised()) {
                    attempt(patience, work);
                }
                failure = null;
                state = Status.State.STOPPED;
                report.record(group.name() + " stopped.");
            } catch (ProblemException e) {
                abend(e);
            } catch (RuntimeException | Error e) {
                abend(report.fault(e));
            }
        });
    }

    private void attempt(Duration patience, Consumer<StopSignal> work) {
        attemptBegan = System.nanoTime();
        try {
            work.accept(stop);
        } catch (OutageException e) {
            if (stop.isRaised()) {
                return;
            }
            long now = System.nanoTime();
            // A failure that comes back right after each reconnect keeps its long pause.
            if (state == Status.State.RUNNING && (outageBegan == 0 || now - attemptBegan > LONGEST_PAUSE.toNanos())) {
                pause = FIRST_PAUSE;
                outageBegan = now;
            }
            if (Duration.ofNanos(now - outageBegan).compareTo(patience) > 0) {
                throw e;
            }
            ProblemException last = failure;
            if (last == null || !last.problem().equals(e.problem())) {
                report.tell(group.name() + " is waiting, and will try again. "
                        + e.problem().what());
            }
            failure = e;
            state = Status.State.WAITING;
            stop.await(pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    void connected() {
        if (state == Status.State.WAITING) {
            report.tell(group.name() + " is connected again.");
            failure = null;
            state = Status.State.RUNNING;
        }
    }

    private void abend(ProblemException e) {
        report.record(group.name() + " abended. " + e.getMessage());
        failure = e;
        state = Status.State.ABENDED;
    }

    Status.State state() {
        return state;
    }

    /** Why it abended, if it did. */
    Optional<ProblemException> failure() {
        return state == Status.State.ABENDED ? Optional.ofNullable(failure) : Optional.empty();
    }

    Status.GroupStatus status() {
        Status.State now = state;
        ProblemException why = failure;
        return new Status.GroupStatus(
                group.name(),
                now,
                why != null ? why.problem().toString() : now == Status.State.RUNNING ? meter.activity() : "",
                meter.position().map(Csn::toString).orElse(""));
    }

    void stop() {
        stop.raise();
    }

    /** Tells whether its thread has ended. */
    boolean awaitEnd(Duration time) {
        return thread == null || thread.awaitEnd(time);
    }
}
