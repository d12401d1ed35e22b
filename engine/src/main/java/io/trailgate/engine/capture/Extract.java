package io.trailgate.engine.capture;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Heartbeat;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.engine.Meter;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Captures a source's committed changes into trails, from where they end. It also watches the catalog, since a
 * change there can mean rows that the log will never show.
 */
public final class Extract {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);

    /** A large catalog is looked at less often, so that watching takes a fiftieth of the time at most. */
    private static final int WATCH_SHARE = 50;

    /**
     * How to capture.
     *
     * @param positionInterval how often the trails are extended while the log holds nothing for them
     * @param onStart hears the connector's resume state once the source has accepted the request
     */
    public record Options(String name, Duration positionInterval, Consumer<String> onStart) {}

    /** A stop that is due once the capture has come that far. */
    private record PendingStop(Problem problem, Csn at) {}

    private final Source source;
    private final List<Outlet> outlets;
    private final CaptureRequest request;
    private final Options options;
    private final Meter meter;
    private final Queue<TrailSink.Errand> errands = new ConcurrentLinkedQueue<>();
    private final StopSignal end = new StopSignal();
    private volatile @Nullable PendingStop pendingStop;
    private @Nullable Background watch;

    /** The request starts where the trail that is furthest behind ends. */
    public Extract(Source source, CaptureRequest request, List<Outlet> outlets, Options options, Meter meter) {
        this.source = source;
        this.request = request;
        this.outlets = outlets;
        this.options = options;
        this.meter = meter;
    }

    /** Makes each trail start a new file soon. Any thread may ask. */
    public void rollOver() {
        errands.add(new TrailSink.Errand(
                request.after(), writer -> writer.roll(writer.header().tables(), writer.resumeState())));
    }

    /** Runs once, until the signal is raised or something fails. */
    public void run(StopSignal stop) {
        outlets.forEach(outlet -> requireSameSource(source, outlet.writer.header()));
        meter.reached(TrailSink.least(outlets, TrailWriter::durable));
        lookAtCatalog();
        StopSignal.Subscription relay = stop.onRaise(end::raise);
        try (relay) {
            source.capture(
                    request, new TrailSink(outlets, options.positionInterval(), errands, meter, new Progress()), end);
        } finally {
            end.raise();
        }
        PendingStop due = pendingStop;
        if (due != null) {
            throw due.problem().stop();
        }
        if (watch != null) {
            watch.join();
        }
    }

    /** Refuses another database at the address of the one that the trail comes from. */
    public static void requireSameSource(Source source, TrailHeader trail) {
        DatabaseIdentity expected = trail.source();
        if (!source.identity().equals(expected)) {
            throw new Problem(
                            "OTHER_SOURCE",
                            "The source's address leads to " + source.identity() + ", but the trail was captured from "
                                    + expected + ". The positions of one mean nothing in the other.",
                            "Point the source URL at the original database, or replicate the new one with another"
                                    + " --home and --overwrite.")
                    .stop();
        }
    }

    private final class Progress implements TrailSink.Listener {
        @Override
        public void started(String resumeState) {
            options.onStart().accept(resumeState);
            meter.running("capturing");
            watch = new Background("catalog watch", () -> {
                try {
                    watchCatalog();
                } finally {
                    end.raise();
                }
            });
        }

        @Override
        public void synced(Csn durable) {
            PendingStop due = pendingStop;
            if (due != null && !due.at().isAfter(durable)) {
                end.raise();
            }
        }
    }

    private void watchCatalog() {
        Duration took = Duration.ZERO;
        while (!end.await(WATCH_INTERVAL.plus(took.multipliedBy(WATCH_SHARE)))) {
            long began = System.nanoTime();
            lookAtCatalog();
            meter.warning(source.logState(request.capture()).warning());
            source.beat(options.name()).ifPresent(this::sendHeartbeat);
            took = Duration.ofNanos(Math.min(System.nanoTime() - began, WATCH_INTERVAL.toNanos()));
        }
    }

    private void lookAtCatalog() {
        Source.Drift drift = pendingStop == null ? source.drift(request).orElse(null) : null;
        if (drift != null) {
            if (!drift.seenInStream()) {
                throw drift.problem().stop();
            }
            // All that came before the change can still be carried.
            pendingStop = new PendingStop(drift.problem(), source.markNow());
        }
    }

    /** It enters the trails only behind all that was committed before it, and so waits as long as those changes do. */
    private void sendHeartbeat(long sourceMicros) {
        errands.add(new TrailSink.Errand(
                source.markNow(),
                writer -> writer.heartbeat(new Heartbeat(options.name(), sourceMicros, Meter.nowMicros()))));
    }
}
