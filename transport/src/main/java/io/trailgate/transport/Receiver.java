package io.trailgate.transport;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import io.trailgate.core.OutageException;
import io.trailgate.core.StopSignal;
import io.trailgate.trail.FileLabel;
import io.trailgate.trail.Tail;
import io.trailgate.trail.Trail;
import io.trailgate.trail.TrailAppender;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** The end of a path that writes the target trail, of which it must be the only writer. It needs no key. */
public final class Receiver {
    private static final Duration GLANCE = Duration.ofMillis(200);

    /** While frames keep coming, a sync waits for this long. When none is waiting, it is done at once. */
    private static final Duration LONGEST_GROUP = Duration.ofMillis(100);

    private final Trail trail;
    private final Consumer<String> report;
    private final AtomicLong traffic = new AtomicLong();
    private final AtomicLong questions = new AtomicLong();
    private final Map<Long, CompletableFuture<Optional<Csn>>> unanswered = new ConcurrentHashMap<>();
    private volatile @Nullable Wire current;
    private volatile Optional<Trail.End> input = Optional.empty();
    private volatile Duration lag = Duration.ZERO;

    /** The trail need not exist yet. */
    public Receiver(Trail trail, Consumer<String> report) {
        this.trail = trail;
        this.report = report;
    }

    /** Receives until the signal is raised or something fails, and closes the link. Calls back once the ends agree. */
    public void run(Link link, Runnable connected, StopSignal stop) {
        run(link, connected, stop, Wire.LONGEST_SILENCE);
    }

    void run(Link link, Runnable connected, StopSignal stop, Duration longestSilence) {
        Wire wire = new Wire(link, traffic, longestSilence);
        wire.run(Wire.RECEIVER, trail.name(), () -> Duration.ZERO, stop, source -> {
            try (Connection connection = new Connection(wire, source, connected)) {
                connection.listen();
            }
        });
    }

    /** Asks the sender how far its trail is durable now. Absent if it does not answer in that time. Any thread may ask. */
    public Optional<Csn> sourceEnd(Duration patience) {
        long question = questions.incrementAndGet();
        CompletableFuture<Optional<Csn>> answer = new CompletableFuture<>();
        unanswered.put(question, answer);
        try {
            Wire wire = current;
            if (wire == null) {
                return Optional.empty();
            }
            wire.post(Frame.of(Frame.END_ASKED).putLong(question));
            return answer.completeOnTimeout(Optional.empty(), patience.toNanos(), TimeUnit.NANOSECONDS)
                    .join();
        } finally {
            unanswered.remove(question);
        }
    }

    public Progress progress() {
        return new Progress(input, trail.end(), traffic.get(), lag);
    }

    private final class Connection implements AutoCloseable {
        private final Wire wire;
        private final String source;
        private final Runnable connected;
        private TrailAppender appender = trail.openAppender();
        private final Inflater inflater = new Inflater();
        private byte[] inflated = new byte[0];
        private Optional<Trail.End> mark = Optional.empty();
        private boolean agreed;
        private boolean started;
        private boolean verbatim;
        private boolean unacknowledged;
        private long lastSync = System.nanoTime();

        Connection(Wire wire, String source, Runnable connected) {
            this.wire = wire;
            this.source = source;
            this.connected = connected;
        }

        void listen() {
            current = wire;
            while (true) {
                Frame frame = wire.receive(unacknowledged ? Duration.ZERO : GLANCE);
                if (frame != null) {
                    hear(frame);
                }
                if (unacknowledged && (frame == null || System.nanoTime() - lastSync > LONGEST_GROUP.toNanos())) {
                    acknowledge();
                }
            }
        }

        private void hear(Frame frame) {
            switch (frame.type()) {
                case Frame.ALIVE -> lag = Duration.ofMillis(frame.number64());
                case Frame.WAITING -> agree();
                case Frame.TAIL_ASKED -> {
                    if (unacknowledged) {
                        acknowledge();
                    }
                    started = false;
                    answer(Frame.putTail(Frame.of(Frame.TAIL), appender.tail()));
                }
                case Frame.START -> start(frame);
                case Frame.END -> {
                    CompletableFuture<Optional<Csn>> answer = unanswered.get(frame.number64());
                    if (answer != null) {
                        answer.complete(frame.end().map(Trail.End::csn));
                    }
                }
                default -> take(frame);
            }
        }

        private void start(Frame frame) {
            int preparation = frame.number8();
            Tail tail = appender.tail().orElse(null);
            if (preparation == Frame.DROP_UNFINISHED && tail != null && tail.whole() != null) {
                appender.dropUnfinished();
            } else if (preparation == Frame.ERASE
                    && tail != null
                    && (tail.last().file().load() || tail.whole() == null)) {
                appender.close();
                trail.erase();
                appender = trail.openAppender();
                report.accept("Erased trail " + trail.name() + ", which is sent anew.");
            } else if (preparation != Frame.KEEP) {
                throw PathProblems.malformed("an order to discard data that trail " + trail.name() + " must keep");
            }
            verbatim = frame.number8() != 0;
            mark = Optional.empty();
            started = true;
            unacknowledged = true;
            report.accept("Receiving trail " + source + " into trail " + trail.name()
                    + trail.end()
                            .map(end -> ", which ends at " + PathProblems.show(end))
                            .orElse("") + ".");
            agree();
        }

        private void agree() {
            if (!agreed) {
                agreed = true;
                connected.run();
            }
        }

        private void take(Frame frame) {
            if (!started) {
                throw frame.unexpected();
            }
            switch (frame.type()) {
                case Frame.FILE -> {
                    FileLabel label = frame.label();
                    if (!appender.accepts(label)) {
                        throw PathProblems.malformed(
                                "file " + label.sequence() + ", which does not continue trail " + trail.name());
                    }
                    appender.startFile(label);
                }
                case Frame.BLOCKS -> append(frame.rest());
                case Frame.DEFLATED -> append(inflate(frame.rest()));
                case Frame.MARK -> mark = frame.end();
                default -> throw frame.unexpected();
            }
            unacknowledged = true;
        }

        private void append(ByteBuffer blocks) {
            if (!appender.accepts(blocks)) {
                throw PathProblems.malformed("a block that is cut short, out of place or fails its checksum");
            }
            appender.append(blocks);
        }

        private ByteBuffer inflate(ByteBuffer deflated) {
            inflated = inflated.length == 0 ? new byte[Link.LARGEST_FRAME] : inflated;
            inflater.reset();
            inflater.setInput(deflated);
            try {
                int length = inflater.inflate(inflated);
                if (!inflater.finished()) {
                    throw PathProblems.malformed("a compressed frame that is cut short or too large");
                }
                return ByteBuffer.wrap(inflated, 0, length);
            } catch (DataFormatException e) {
                throw PathProblems.malformed("a compressed frame that cannot be unpacked");
            }
        }

        private void acknowledge() {
            appender.sync();
            lastSync = System.nanoTime();
            unacknowledged = false;
            input = verbatim ? trail.end() : mark;
            answer(Frame.putEnd(Frame.putEnd(Frame.of(Frame.SYNCED), input), trail.end()));
        }

        private void answer(Bytes frame) {
            try {
                wire.send(frame);
            } catch (OutageException e) {
                // Receiving meets the loss too, after any frame that explains it.
            }
        }

        @Override
        public void close() {
            current = null;
            unanswered.values().forEach(answer -> answer.complete(Optional.empty()));
            inflater.end();
            appender.close();
        }
    }
}
