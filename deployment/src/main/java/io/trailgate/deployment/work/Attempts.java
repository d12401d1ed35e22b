package io.trailgate.deployment.work;

import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Does a piece of work again, after growing pauses, for as long as it fails with an outage. */
final class Attempts {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final String name;
    private final Consumer<String> report;
    private final Duration patience;
    private volatile @Nullable Problem outage;
    private Duration pause = FIRST_PAUSE;
    private long outageBegan;

    /** It gives up on an outage that outlasts its patience. */
    Attempts(String name, Consumer<String> report, Duration patience) {
        this.name = name;
        this.report = report;
        this.patience = patience;
    }

    /** Until the work returns or the signal is raised. The work calls {@link #connected} once it has all it needs. */
    void run(Runnable work, StopSignal stop) {
        while (!stop.isRaised()) {
            long began = System.nanoTime();
            try {
                work.run();
                break;
            } catch (OutageException e) {
                if (!stop.isRaised()) {
                    waitAfter(e, began, stop);
                }
            }
        }
        outage = null;
    }

    private void waitAfter(OutageException e, long attemptBegan, StopSignal stop) {
        long now = System.nanoTime();
        // A failure that comes back right after each reconnect keeps its long pause.
        if (outage == null && (outageBegan == 0 || now - attemptBegan > LONGEST_PAUSE.toNanos())) {
            pause = FIRST_PAUSE;
            outageBegan = now;
        }
        if (Duration.ofNanos(now - outageBegan).compareTo(patience) > 0) {
            throw e;
        }
        Problem before = outage;
        outage = e.problem();
        if (!e.problem().equals(before)) {
            report.accept(
                    name + " is waiting, and will try again. " + e.problem().what());
        }
        stop.await(pause);
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    }

    void connected() {
        if (outage != null) {
            report.accept(name + " is connected again.");
            outage = null;
        }
    }

    Optional<Problem> outage() {
        return Optional.ofNullable(outage);
    }
}
