package io.trailgate.engine.capture;

import io.trailgate.core.Commit;
import io.trailgate.core.Csn;
import io.trailgate.core.StopSignal;
import io.trailgate.core.TransactionSpool;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.ChangeSink;
import io.trailgate.core.connector.Source;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Turns a time into a CSN by reading a capture's log without consuming it. */
public final class TimeFinder implements ChangeSink {
    private final Csn start;
    private final long micros;
    private final Csn now;
    private final StopSignal found = new StopSignal();
    private Csn passed;

    private TimeFinder(Csn start, Instant time, Csn now) {
        this.start = start;
        this.now = now;
        micros = ChronoUnit.MICROS.between(Instant.EPOCH, time);
        passed = start;
    }

    /** The CSN just before the first commit at or after a time that has passed. Absent if the signal came first. */
    public static Optional<Csn> before(Instant time, Source source, CaptureRequest request, StopSignal stop) {
        TimeFinder finder = new TimeFinder(request.after(), time, source.markNow());
        StopSignal.Subscription relay = stop.onRaise(finder.found::raise);
        try (relay) {
            source.capture(request, finder, finder.found);
        }
        return stop.isRaised() ? Optional.empty() : Optional.of(finder.passed);
    }

    @Override
    public void started(String resumeState) {}

    @Override
    public void transaction(Commit commit, TransactionSpool changes) {
        if (commit.timeMicros() >= micros) {
            found.raise();
        }
        progress(commit.csn());
    }

    @Override
    public void progress(Csn through) {
        if (!found.isRaised()) {
            passed = passed.max(through);
            if (!now.isAfter(passed)) {
                found.raise();
            }
        }
    }

    @Override
    public Csn sync(Moment moment) {
        return start;
    }
}
