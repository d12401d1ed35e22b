package io.trailgate.transport;

import io.trailgate.core.Background;
import io.trailgate.core.Bytes;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What both ends do with a link: greet, show and watch for signs of life, and tell each other why they stop. */
final class Wire {
    static final int VERSION = 1;
    static final String PROTOCOL = "trailgate-path";
    static final int SENDER = 'S';
    static final int RECEIVER = 'R';
    static final Duration LONGEST_SILENCE = Duration.ofSeconds(25);

    private static final Duration PULSE = Duration.ofSeconds(1);
    private static final Duration FAREWELL = Duration.ofSeconds(3);
    private static final Bytes NO_MORE = new Bytes(0);

    private final Link link;
    private final AtomicLong traffic;
    private final Duration longestSilence;
    private final BlockingQueue<Bytes> posted = new ArrayBlockingQueue<>(256);
    private long heard = System.nanoTime();
    private boolean otherEndStopped;

    /** The counter grows by the bytes that pass in either direction. */
    Wire(Link link, AtomicLong traffic, Duration longestSilence) {
        this.link = link;
        this.traffic = traffic;
        this.longestSilence = longestSilence;
    }

    /** Greets, does the work, and closes the link. The work gets the name of the other end's trail. */
    void run(int role, String trail, Supplier<Duration> lag, StopSignal stop, Consumer<String> work) {
        StopSignal.Subscription closing = stop.onRaise(link::close);
        try (link;
                closing) {
            try {
                send(Frame.of(Frame.HELLO)
                        .putString(PROTOCOL)
                        .putLong(VERSION)
                        .putByte(role)
                        .putString(trail));
                Background.detach("path-pulse", () -> pulse(lag));
                work.accept(greeting(role));
            } catch (OutageException e) {
                if (!stop.isRaised()) {
                    throw e;
                }
            } catch (ProblemException e) {
                if (!otherEndStopped) {
                    tell(e.problem());
                }
                throw e;
            }
        } finally {
            post(NO_MORE);
        }
    }

    private String greeting(int role) {
        Frame hello = null;
        while (hello == null) {
            hello = receive(PULSE);
        }
        if (hello.type() != Frame.HELLO || !hello.text().equals(PROTOCOL)) {
            throw PathProblems.malformed("no greeting of a Trailgate path");
        }
        long version = hello.number64();
        if (version != VERSION) {
            throw new Problem(
                            "PATH_PROTOCOL",
                            "One end of the path speaks version " + version + " of its protocol, and the other version "
                                    + VERSION + ".",
                            "Run the same release of Trailgate at both ends.")
                    .stop();
        }
        if (hello.number8() == role) {
            throw new Problem(
                            "PATH_PROTOCOL",
                            "Both ends of the path want to " + (role == SENDER ? "send." : "receive."),
                            "Check the path's source and target addresses.")
                    .stop();
        }
        return hello.text();
    }

    void send(Bytes frame) {
        link.send(ByteBuffer.wrap(frame.array(), 0, frame.size()));
        traffic.addAndGet(frame.size());
    }

    /** Sends without waiting, for a thread that must go on listening. The frame is dropped if too many wait. */
    void post(Bytes frame) {
        var unused = posted.offer(frame);
    }

    private void pulse(Supplier<Duration> lag) {
        try {
            while (true) {
                Bytes frame = posted.poll(PULSE.toNanos(), TimeUnit.NANOSECONDS);
                if (frame != null && frame.size() == 0) {
                    return;
                }
                send(
                        frame != null
                                ? frame
                                : Frame.of(Frame.ALIVE).putLong(lag.get().toMillis()));
            }
        } catch (OutageException | InterruptedException e) {
            // The thread that receives meets the loss too, after any frame that explains it.
        }
    }

    /** The next frame, or null if none came in that time. Only one thread may call it. */
    @Nullable
    Frame receive(Duration patience) {
        ByteBuffer bytes = link.receive(patience);
        if (bytes == null) {
            if (System.nanoTime() - heard > longestSilence.toNanos()) {
                throw PathProblems.lost("nothing came for " + longestSilence.toSeconds() + " seconds");
            }
            return null;
        }
        heard = System.nanoTime();
        traffic.addAndGet(bytes.remaining());
        Frame frame = new Frame(bytes);
        if (frame.type() == Frame.STOP) {
            otherEndStopped = true;
            throw new Problem(
                            frame.text().replaceAll("[^A-Z_]", ""),
                            "The path's other end stopped: " + frame.text(),
                            frame.text())
                    .stop();
        }
        return frame;
    }

    /** Waits for the other end to hang up, since closing first could discard the message on its way. */
    private void tell(Problem problem) {
        post(Frame.of(Frame.STOP)
                .putString(problem.code())
                .putString(problem.what())
                .putString(problem.remedy()));
        long start = System.nanoTime();
        while (System.nanoTime() - start < FAREWELL.toNanos()) {
            try {
                receive(PULSE);
            } catch (ProblemException e) {
                if (e instanceof OutageException || otherEndStopped) {
                    return;
                }
                // A link that has refused a frame fails at once from then on.
                LockSupport.parkNanos(PULSE.toNanos() / 20);
            }
        }
    }
}
