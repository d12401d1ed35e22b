package io.trailgate.transport;

import io.trailgate.core.Background;
import io.trailgate.core.StopSignal;
import io.trailgate.trail.Tail;
import io.trailgate.trail.Trail;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The end of a path that reads the source trail. It serves one link after the other. */
public final class Sender {
    private static final Duration GLANCE = Duration.ofMillis(200);

    private final Trail trail;
    private final Shipping shipping;
    private final Path workFolder;
    private final Consumer<String> report;
    private final Backlog backlog;
    private final AtomicLong traffic = new AtomicLong();
    private volatile Delivery delivery = new Delivery(Optional.empty(), Optional.empty(), 0);

    /** What the receiver has synced, of which generation of the source trail. */
    private record Delivery(Optional<Trail.End> input, Optional<Trail.End> output, int generation) {}

    /**
     * The trail need not exist yet.
     *
     * @param workFolder is this path's alone, and is deleted with it
     */
    public Sender(Trail trail, Shipping shipping, Path workFolder, Consumer<String> report) {
        this.trail = trail;
        this.shipping = shipping;
        this.workFolder = workFolder;
        this.report = report;
        backlog = new Backlog(trail);
    }

    /** Ships until the signal is raised or something fails, and closes the link. Calls back once the ends agree. */
    public void run(Link link, Runnable connected, StopSignal stop) {
        run(link, connected, stop, Wire.LONGEST_SILENCE);
    }

    void run(Link link, Runnable connected, StopSignal stop, Duration longestSilence) {
        Wire wire = new Wire(link, traffic, longestSilence);
        Connection connection = new Connection(wire, connected);
        try {
            wire.run(Wire.SENDER, trail.name(), backlog::lag, stop, connection::listen);
        } finally {
            connection.awaitShipper();
        }
    }

    public Progress progress() {
        Delivery now = delivery;
        // A place in an erased trail must not let a purge loose on the one that replaces it.
        return new Progress(
                now.input().filter(it -> now.generation() == trail.generation()),
                now.output(),
                traffic.get(),
                backlog.lag());
    }

    /** One thread listens and never waits for the network, so that it notices silence. Another ships. */
    private final class Connection implements Shipment.Dialogue {
        private final Wire wire;
        private final Bell bell = new Bell();
        private final AtomicReference<@Nullable Frame> tail = new AtomicReference<>();
        private final Runnable connected;
        private boolean agreed;
        private @Nullable Background shipper;

        /** Of the trail in hand, and of the one to which the receiver's last answer refers. */
        private volatile int shippedGeneration;

        private int answeredGeneration;

        Connection(Wire wire, Runnable connected) {
            this.wire = wire;
            this.connected = connected;
        }

        void listen(String target) {
            StopSignal.Subscription growth = trail.onGrowth(() -> {
                backlog.grown();
                bell.ring();
            });
            Background shipping = new Background("path-" + trail.name(), () -> ship(target));
            shipper = shipping;
            try (growth) {
                while (true) {
                    Frame frame = wire.receive(GLANCE);
                    if (frame != null) {
                        hear(frame);
                    } else if (shipping.awaitEnd(Duration.ZERO)) {
                        shipping.join();
                    }
                }
            } finally {
                bell.end();
            }
        }

        private void hear(Frame frame) {
            switch (frame.type()) {
                case Frame.ALIVE -> {}
                case Frame.TAIL -> {
                    answeredGeneration = shippedGeneration;
                    tail.set(frame);
                    bell.ring();
                }
                case Frame.SYNCED -> {
                    delivery = new Delivery(frame.end(), frame.end(), answeredGeneration);
                    if (answeredGeneration == trail.generation()) {
                        backlog.delivered(delivery.input());
                    }
                }
                case Frame.END_ASKED ->
                    wire.post(Frame.putEnd(Frame.of(Frame.END).putLong(frame.number64()), trail.end()));
                default -> throw frame.unexpected();
            }
        }

        private void ship(String target) {
            while (true) {
                trail.recover();
                if (trail.end().isEmpty()) {
                    wire.send(Frame.of(Frame.WAITING));
                    agree("Waiting for trail " + trail.name() + " to be written.");
                    while (trail.end().isEmpty()) {
                        bell.await();
                    }
                }
                bell.check();
                Shipment shipment;
                synchronized (trail) {
                    if (trail.end().isEmpty()) {
                        continue;
                    }
                    shippedGeneration = trail.generation();
                    shipment = new Shipment(trail, target, shipping, workFolder, wire, this, bell);
                }
                shipment.run();
            }
        }

        @Override
        public Optional<Tail> askTail() {
            wire.send(Frame.of(Frame.TAIL_ASKED));
            while (true) {
                Frame answer = tail.getAndSet(null);
                if (answer != null) {
                    return answer.tail();
                }
                bell.await();
            }
        }

        @Override
        public void start(int preparation, boolean verbatim, String how) {
            wire.send(Frame.of(Frame.START).putByte(preparation).putByte(verbatim ? 1 : 0));
            agree("Shipping trail " + trail.name() + " " + how + ".");
        }

        private void agree(String news) {
            report.accept(news);
            if (!agreed) {
                agreed = true;
                connected.run();
            }
        }

        /** The link is closed by now, so the wait is short. */
        void awaitShipper() {
            if (shipper != null) {
                shipper.awaitEnd(Wire.LONGEST_SILENCE);
            }
        }
    }
}
