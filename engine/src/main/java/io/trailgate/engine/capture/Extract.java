package io.trailgate.engine.capture;

import io.trailgate.core.Background;
import io.trailgate.core.Csn;
import io.trailgate.core.DatabaseIdentity;
import io.trailgate.core.Problem;
import io.trailgate.core.StopSignal;
import io.trailgate.core.connector.CaptureRequest;
import io.trailgate.core.connector.Source;
import io.trailgate.core.settings.TableSelection;
import io.trailgate.engine.Meter;
import io.trailgate.trail.TrailHeader;
import io.trailgate.trail.TrailWriter;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Captures a source's committed changes into a trail, from where the trail ends. It also watches the catalog, since a
 * change there can mean rows that the log will never show.
 */
public final class Extract {
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(2);

    /** A large catalog is looked at less often, so that watching takes a fiftieth of the time at most. */
    private static final int WATCH_SHARE = 50;

    /**
     * How to capture.
     *
     * @param positionInterval how often the trail is extended while the log holds nothing for it
     */
    public record Options(String capture, TableSelection selection, Path spoolFolder, Duration positionInterval) {}

    /** A stop that is due once the capture has come that far. */
    private record PendingStop(Problem problem, Csn at) {}

    private final Source source;
    private final TrailWriter writer;
    private final CaptureRequest request;
    private final Duration positionInterval;
    private final Meter meter;
    private final StopSignal end = new StopSignal();
    private volatile @Nullable PendingStop pendingStop;
    private @Nullable Background watch;

    public Extract(Source source, TrailWriter writer, Options options, Meter meter) {
        this.source = source;
        this.writer = writer;
        this.meter = meter;
        positionInterval = options.positionInterval();
        request = new CaptureRequest(
                options.capture(),
                options.selection(),
                writer.header().definitions(),
                writer.through(),
                writer.resumeState(),
                options.spoolFolder());
    }

    /** Runs once, until the signal is raised or something fails. */
    public void run(StopSignal stop) {
        requireSameSource(source, writer.header());
        meter.reached(writer.durable());
        lookAtCatalog();
        StopSignal.Subscription relay = stop.onRaise(end::raise);
        try (relay) {
            source.capture(request, new TrailSink(writer, positionInterval, this::started, this::synced), end);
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

    private void started() {
        meter.running("capturing");
        watch = new Background("catalog watch", () -> {
            try {
                watchCatalog();
            } finally {
                end.raise();
            }
        });
    }

    private void watchCatalog() {
        Duration took = Duration.ZERO;
        while (!end.await(WATCH_INTERVAL.plus(took.multipliedBy(WATCH_SHARE)))) {
            long began = System.nanoTime();
            lookAtCatalog();
            meter.warning(source.logState(request.capture()).warning());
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

    private void synced(Csn durable) {
        meter.reached(durable);
        PendingStop due = pendingStop;
        if (due != null && !due.at().isAfter(durable)) {
            end.raise();
        }
    }
}
